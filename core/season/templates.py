"""Five formats to build one's own from. Each keeps the points, ties and rulings of the `rules` that it is given."""

from dataclasses import replace
from string import ascii_uppercase

from .rules.stages import MAX_ENTRANTS, Group, Knockout, Table, require, round_name
from .rules.value import INFERRED, Rules, Zone

MAX_QUALIFIERS = 64
_TITLE = Zone("Title", 1, 1, "title")


def league(rules: Rules, *, meetings: int | None = None, promoted: int = 0, relegated: int = 0) -> Rules:
    """One table, whose top team is the champion."""
    return _own(rules, meetings, (Table(),), (_TITLE, *_up_and_down(promoted, relegated)))


def league_with_play_offs(
    rules: Rules,
    *,
    first: int = 1,
    last: int = 4,
    prize: str = "title",
    legs: int = 2,
    meetings: int | None = None,
    relegated: int = 0,
) -> Rules:
    """A table whose places from `first` to `last` play off for the title, or for promotion with those above them."""
    require(prize in ("title", "promotion"), "Play-offs are for the title or for promotion.")
    require(0 < first < last <= MAX_ENTRANTS, "Play-offs need at least two places.")
    zones = [Zone("Play-offs", first, last, "play-off"), *_up_and_down(0, relegated)]
    if prize == "promotion":
        zones = [_TITLE, *_up_and_down(first - 1, 0), *zones]
    return _own(rules, meetings, (Table("Regular season"), *play_offs(first, last, legs, prize)), tuple(zones))


def league_that_splits(
    rules: Rules, *, upper: int = 6, meetings: int = 2, meetings_after: int = 1, carry: str = "all", relegated: int = 0
) -> Rules:
    """A table that splits below the place `upper`. No team then leaves its half."""
    require(upper > 0, "The upper half needs a team.")
    require(carry != "nothing", "A split carries all the points, or half of them.")
    zones = (_TITLE, Zone("Upper half", 1, upper), *_up_and_down(0, relegated))
    return _own(rules, meetings, (Table("Regular season"), split(upper, meetings_after, carry)), zones)


def groups_and_knockout(
    rules: Rules, *, groups: int = 4, qualifiers: int = 8, meetings: int = 1, legs: int = 1, third_place: bool = False
) -> Rules:
    """Groups, from which the best `qualifiers` in all go into a knockout with a single final.

    Unless they are a power of two, the best have byes.
    """
    require(1 < groups <= len(ascii_uppercase), f"There can be from 2 to {len(ascii_uppercase)} groups.")
    require(1 < qualifiers <= MAX_QUALIFIERS, f"The knockout can have from 2 to {MAX_QUALIFIERS} teams.")
    letters = ascii_uppercase[:groups]
    first, *later = _to_the_final(qualifiers, legs, "bracket", third_place)
    if first.byes:  # the teams with byes are then kept apart
        later[0] = replace(later[0], pairing="pots")
    if (
        qualifiers == 2 * groups and not first.byes
    ):  # each winner meets the runner-up of the next group, in opposite halves
        pairs = list(zip(letters[::2], letters[1::2], strict=True))
        halves = [*pairs, *(pair[::-1] for pair in pairs)]
        first = replace(first, entrants=tuple(slot for one, other in halves for slot in (f"1{one}", f"2{other}")))
    else:
        first = replace(first, entrants=best_of_the_groups(groups, qualifiers), pairing="pots")
    table = Table("Group stage", tuple(Group(f"Group {letter}") for letter in letters))
    return _own(rules, meetings, (table, first, *later), (Zone("First in group", 1, 1),))


def cup(rules: Rules, *, teams: int, legs: int = 1, third_place: bool = False) -> Rules:
    """A fresh draw in each round. The first has byes, unless `teams` is a power of two."""
    require(1 < teams <= MAX_ENTRANTS, f"A cup can have from 2 to {MAX_ENTRANTS} teams.")
    first, *later = _to_the_final(teams, legs, "draw", third_place)
    return _own(rules, None, (replace(first, entrants=("everyone",)), *later), ())


def on_neutral_grounds(rules: Rules) -> Rules:
    """The rules with no team at home in any stage, but for the hosts."""
    stages = (replace(stage, venue="neutral") if isinstance(stage, Knockout) else stage for stage in rules.stages)
    return replace(rules, neutral=True, stages=tuple(stages))


def on_home_grounds(rules: Rules) -> Rules:
    """The rules with a home side in every match, but for a final and a third-place match."""

    def at_home(stage: Table | Knockout) -> Table | Knockout:
        if isinstance(stage, Table) or stage.prize or stage.is_for_losers:
            return stage
        return replace(stage, venue="higher" if stage.pairing == "seeded" else "first")

    return replace(rules, neutral=False, hosts=(), stages=tuple(map(at_home, rules.stages)))


def split(upper: int, meetings: int = 1, carry: str = "all") -> Table:
    halves = {"Upper half": f"1 to {upper}", "Lower half": f"{upper + 1} to -1"}
    groups = (Group(name, entrants=(places,), meetings=meetings, carry=carry) for name, places in halves.items())
    return Table("Split", tuple(groups))


def play_offs(first: int, last: int, legs: int = 2, prize: str = "promotion") -> list[Knockout]:
    """Play-offs as England has them: the best left meets the worst, and the best have any byes.

    The semi-finals have `legs`, earlier rounds are at the higher team's ground, and the final is at a neutral one.
    """
    teams = last - first + 1
    slots = _slots_for(teams)
    byes = slots - teams
    entrants = [(f"{first + byes} to {last}",), (f"{first} to {first + byes - 1}", "winners") if byes else ("winners",)]
    stages: list[Knockout] = []
    while slots > 1:
        own = entrants.pop(0) if entrants else ("winners",)
        name = "Play-off first round" if byes and not stages else f"Play-off {round_name(slots // 2).lower()}"
        stages.append(Knockout(name, own, pairing="seeded", venue="higher", legs=legs if slots == 4 else 1))
        slots //= 2
    return [*stages[:-1], replace(stages[-1], venue="neutral", prize=prize)]


def best_of_the_groups(groups: int, teams: int) -> tuple[str, ...]:
    """The entrants that make up `teams`: all the winners, all the runners-up and so on, and the best of the next."""
    whole, rest = divmod(teams, groups)
    counts = [groups] * whole + [rest] * bool(rest)
    return tuple(f"best {count} placed {place}" for place, count in enumerate(counts, 1))


def with_third_place(rounds: list[Knockout]) -> list[Knockout]:
    """Rounds that end in semi-finals and a final, with a match between the losers of the semi-finals."""
    *earlier, final = rounds
    third_place = Knockout("Third-place match", ("losers",), venue="neutral")
    return [*earlier, third_place, replace(final, entrants=(f"{earlier[-1].name}: winners",))]


def _to_the_final(teams: int, legs: int, pairing: str, third_place: bool) -> list[Knockout]:
    slots = _slots_for(teams)
    sizes = [slots // 2**step for step in range(1, slots.bit_length())]
    *earlier, final = (Knockout(round_name(ties), pairing=pairing, legs=legs) for ties in sizes)
    final = replace(final, legs=1, venue="neutral", prize="title")
    if slots > teams:
        earlier[0] = replace(earlier[0], name="First round", byes=slots - teams)
    return with_third_place([*earlier, final]) if third_place and teams > 3 else [*earlier, final]


def _slots_for(teams: int) -> int:
    """The smallest power of two that has room for them."""
    return 2 ** (int(teams) - 1).bit_length()


def _up_and_down(promoted: int, relegated: int) -> list[Zone]:
    up = [Zone("Promotion", 1, promoted, "promotion")] if promoted else []
    down = [Zone("Relegation", -relegated, -1, "relegation")] if relegated else []
    return up + down


def _own(rules: Rules, meetings: int | None, stages: tuple[Table | Knockout, ...], zones: tuple[Zone, ...]) -> Rules:
    name = "Own" if rules.name in (INFERRED, Rules.name) else rules.name
    own = replace(rules, name=name, meetings=meetings, stages=stages, zones=zones)
    return on_neutral_grounds(own) if rules.neutral else own
