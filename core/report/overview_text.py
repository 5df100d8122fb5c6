"""What was found in an upload, in a few lines. They are plain text, and may hold the user's."""

from ..analysis import Analysis
from ..basics import TouchlineError
from ..basics.text import counted, first_few, listed
from ..season.answers.format_text import format_in_words

_MOST_NAMED = 4


def found_in_words(analysis: Analysis) -> dict[str, str]:
    """Each line by its label: all the files first, and then the season on show."""
    matches = analysis.data.edited.matches
    results, fixtures = counted(matches.played.sum(), "result"), counted((~matches.played).sum(), "fixture")
    lines = {
        "Competitions": first_few([name for name in matches.competitions if name], _MOST_NAMED),
        "Seasons": first_few([label for label in reversed(matches.seasons) if label], _MOST_NAMED),
        "Found": f"{counted(len(matches.teams), 'team')}, {results} and {fixtures}",
    }
    try:
        season = analysis.season
    except TouchlineError as reason:
        lines["Table"] = str(reason)
    else:
        (_, first), later = format_in_words(season)[0], [this.stage.name for this in season.stages[1:]]
        lines["Format"] = f"{first} Then: {listed(later)}." if later else first
        if season.has_table and season.league.counted.played.any():
            table = season.table()
            top = table.head(_MOST_NAMED) if season.has_league else table[table.position == 1].head(2 * _MOST_NAMED)
            lines[f"Top of {analysis.title}"] = ", ".join(f"{row.team} {row.points}" for row in top.itertuples())
    return {label: text for label, text in lines.items() if text}
