"""One competition as the site has it: its folder, its teams' pages and its matches."""

from dataclasses import dataclass, replace
from functools import cached_property

from ...analysis import Analysis
from ...snapshot import for_competition, seasons_of
from ..kits import Kits, kits
from ..published.pairs import teams_on_offer
from ..tables.html_table import Column, Sheet
from ..tables.sections import section_sheet, sections_of
from .listing import ListedMatch, fixtures_of, results_of
from .names import slugs


@dataclass(frozen=True, eq=False)
class Competition:
    """Its paths start from its own folder."""

    analysis: Analysis
    slug: str

    @cached_property
    def slugs(self) -> dict[str, str]:
        return slugs(self.analysis.season.names)

    @cached_property
    def results(self) -> list[ListedMatch]:
        return results_of(self.analysis)

    @cached_property
    def fixtures(self) -> list[ListedMatch]:
        return fixtures_of(self.analysis)

    @cached_property
    def sheets(self) -> dict[str, Sheet]:
        """Every table, by its section. The first best answers "who will win?"."""
        analysis, bounds = self.analysis, self.analysis.endings.proved_bounds()
        names = [name for name in sections_of(analysis.season) if name != "Bracket"]
        return {name: section_sheet(analysis, name, bounds) for name in names or ["Rounds"]}

    @cached_property
    def kits(self) -> Kits:
        return kits(self.analysis.season.names)

    @cached_property
    def _on_offer(self) -> set[str]:
        return set(teams_on_offer(self.analysis))

    def short(self, team: str) -> str:
        return self.kits[team].name if team in self.kits else team

    def page_of(self, team: str) -> str:
        return f"teams/{self.slugs[team]}.html"

    def heatmap_of(self, match: ListedMatch) -> str:
        """The link that opens the pickers on this pairing, if they have it."""
        if not {match.home, match.away} <= self._on_offer:
            return ""
        return f"index.html?home={self.slugs[match.home]}&away={self.slugs[match.away]}#match"

    def linked_html(self, sheet: Sheet, root: str = "") -> str:
        """The table with each team as a link. `root` leads from the page to this folder."""

        def linked(column: Column) -> Column:
            if "team" not in column.style.split() or not column.saved:
                return column
            links = [
                root + self.page_of(team) if team in self.slugs else "" for team in map(str, column.saved[column.label])
            ]
            return column._replace(
                cells=[cell._replace(link=link) for cell, link in zip(column.cells, links, strict=True)]
            )

        return sheet._replace(columns=list(map(linked, sheet.columns))).html()


def competitions_in(analysis: Analysis) -> list[Analysis]:
    """The analysis for each competition of its league that has the chosen season, as they stood at one moment."""
    matches, cut_off = analysis.data.edited.matches, analysis.cut_off
    if len(matches.competitions) < 2:
        return [analysis]
    if (cut_off.until or cut_off.first is not None) and not analysis.snapshot.hides_results:
        cut_off = replace(cut_off, until=None, first=None)  # the others may have played since
    elif cut_off.first is not None and analysis.snapshot.newest:
        cut_off = replace(cut_off, until=analysis.snapshot.newest, first=None)
    season = analysis.snapshot.label if cut_off.season else None
    as_listed = dict.fromkeys(matches.competition[matches.row.argsort()].tolist())
    names = [matches.competitions[index] for index in as_listed]
    names = [name for name in names if season in (None, *seasons_of(for_competition(matches, name)))]
    found = [
        analysis if name == cut_off.competition else replace(analysis, cut_off=replace(cut_off, competition=name))
        for name in names
    ]
    return sorted(found, key=lambda one: one.snapshot.current.knockout.all())
