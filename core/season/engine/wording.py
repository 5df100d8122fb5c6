"""The rules in force, and what had to be assumed, in a user's words."""

from collections.abc import Sequence

from ...basics.text import counted, how_often, listed, ordinal
from ...matches import Matches
from ..infer.schedule import LISTED_ONLY
from ..rules.stages import TIE_BREAKS
from ..rules.value import INFERRED, Rules
from .knockouts import RoundSoFar
from .layout import Setting, StageSoFar
from .tables import TableSoFar

_WORKED_OUT = "The stages are worked out from the names of the rounds."


def rules_in_words(setting: Setting, stages: Sequence[StageSoFar]) -> list[str]:
    rules, first = setting.rules, stages[0]
    names = first.matches.names(setting.teams)
    sentences = []
    if isinstance(first, TableSoFar):
        ties = ", then ".join(TIE_BREAKS[name].lower() for name in first.rules.tie_breaks)
        sentences += [f"{rules.name} rules: {_points(rules)}.", f"Ties go by {ties}." if ties else "Ties are shared."]
    if rules.play_off_if_level and isinstance(first, TableSoFar):
        pairs = ", or ".join(level_places(place, len(names)) for place in rules.play_off_if_level)
        sentences.append(f"Teams that end level on points in {pairs} play off, which is taken as even.")
    if len(stages) > 1 or not sentences:
        sentences.append(f"Stages: {'; '.join(_stage_in_words(stage) for stage in stages)}.")
    if rules.name == INFERRED and any(isinstance(stage, TableSoFar) and stage.earlier for stage in stages):
        sentences.append("Teams are taken to keep all their points when the table splits.")
    if hosts := list(names[setting.hosts[0]]):
        sentences.append(f"Grounds are neutral, except that {listed(hosts)} play at home.")
    if rules.withdrawals:
        sentences.append(f"Withdrawn: {listed([withdrawal.team for withdrawal in rules.withdrawals])}.")
    if isinstance(first, TableSoFar):
        last = [stage for stage in stages if isinstance(stage, TableSoFar) and (stage is first or stage.earlier)][-1]
        changes = [f"{name} {points:+}" for name, points in zip(names, last.adjustment, strict=True) if points]
        sentences.append(f"Points adjusted: {', '.join(changes)}." if changes else "No deductions are counted.")
    return sentences


def level_places(place: int, teams: int) -> str:
    """A place and the next, as "17th and 18th". A negative one counts from the bottom."""
    upper = place if place > 0 else teams + place + 1
    return f"{ordinal(upper)} and {ordinal(upper + 1)}"


def _points(rules: Rules) -> str:
    level = (
        f"{rules.overtime_win} and {rules.overtime_loss} in overtime"
        if rules.has_overtime
        else f"{rules.draw} for a draw"
    )
    for_a_loss = f", {rules.loss} for a loss" if rules.loss else ""
    return f"{rules.win} for a win, {level}{for_a_loss}"


def _stage_in_words(this: StageSoFar) -> str:
    if isinstance(this, RoundSoFar):
        name, legs = this.stage.name, this.stage.legs
        if legs == 1:
            return name
        return f"{name} (best of {legs})" if this.stage.best_of else f"{name} ({legs} legs)"
    if not this.earlier:
        return this.stage.name if this.is_ladder else f"{this.stage.name} ({len(this.sizes)} groups)"
    halved = ", with points halved" if any("half" in group.carry for group in this.stage.groups) else ""
    return f"{this.stage.name} (into {listed([str(size) for size in this.sizes])} teams{halved})"


def schedule_notices(setting: Setting, stages: Sequence[StageSoFar]) -> tuple[str, ...]:
    first, is_inferred = stages[0], setting.rules.meetings is None
    if not isinstance(first, TableSoFar) or first.guessed:
        return ()
    often = how_often(setting.meetings)
    pair = "pair of teams" if first.is_ladder else "pair in a group"
    if added := int((first.inferred & ~first.matches.played).sum()):
        return (
            f"The schedule is inferred: each {pair} is taken to meet {often}, which adds {counted(added, 'fixture')}.",
        )
    if is_inferred and setting.meetings == LISTED_ONLY:
        return ("These matches do not form a round-robin, so only those in the data are counted.",)
    if is_inferred and setting.meetings == 1 and len(stages) == 1:
        return (f"Each {pair} is taken to meet once, as in the data.",)
    return ()


def format_notices(setting: Setting, stages: Sequence[StageSoFar], unplaced: Matches) -> tuple[str, ...]:
    first, notices = stages[0], []
    is_inferred = setting.rules.name == INFERRED
    rounds = [this for this in stages if isinstance(this, RoundSoFar)]
    if is_inferred and any(this.stage.pairing != "bracket" and len(this.ties) < this.size for this in rounds):
        by_places = "The best-placed teams are taken to go through. " if isinstance(first, TableSoFar) else ""
        by_lot = any(this.stage.pairing == "draw" for this in rounds)
        pairing = "drawn by lot" if by_lot else "seeded"
        notices.append(f"{_WORKED_OUT} {by_places}Ties that are not yet known are {pairing}.")
    if left_out := setting.rules.stages[len(stages) :]:
        notices.append(f"The table is too small for the stage {left_out[0].name}, so no play-offs are played.")
    if isinstance(first, TableSoFar) and first.guessed:
        notices.append(
            f"Each team plays {first.stage.matches} matches, and the data lack {counted(first.guessed, 'fixture')}. "
            "Their opponents are guessed: list the fixtures for a true forecast."
        )
    unfinished = next((stage for stage in stages if not stage.finished), None)
    if unfinished and unfinished is not first and not setting.is_live and not len(unfinished.matches):
        notices.append(f"The data stop before the stage {unfinished.stage.name}, so it is simulated from there.")
    notices += unplaced_notices(setting, stages, unplaced)
    for this in stages:
        if level := list(first.matches.names(setting.teams[list(this.dead_heat)])):
            notices.append(f"Nothing separates {listed(level)} for the stage {this.stage.name}, so lots stand in.")
    for tie in (tie for this in rounds for tie in this.ties):
        if tie.is_level:
            one, other = tie.matches.names(tie.matches.sides[:, 0])
            notices.append(f"The data do not say who won the level tie of {one} and {other}.")
    return tuple(notices)


def unplaced_notices(setting: Setting, stages: Sequence[StageSoFar], unplaced: Matches) -> tuple[str, ...]:
    """Of results that are in no stage. Beside a plain league, those are its cup ties and play-offs."""
    first, has_rounds = stages[0], any(isinstance(this, RoundSoFar) for this in stages)
    is_one_table = not has_rounds and isinstance(first, TableSoFar) and first.is_ladder
    if is_one_table or not setting.sees_all or not (left_over := int(unplaced.played.sum())):
        return ()
    return (f"This format has no place for {counted(left_over, 'result')}, which only the model uses.",)
