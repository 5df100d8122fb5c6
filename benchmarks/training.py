"""Seconds to train each network on the full data, beside a bare Equinox loop over the same network and batches."""

from functools import partial

import equinox as eqx
import jax
import numpy as np
import optax

from core.in_play import networks as in_play
from core.in_play import shapes
from core.neural.classifier import VALIDATING, cross_entropy
from core.neural.training import Plan
from core.pre_match import NETWORKS, fit_network
from core.pre_match import networks as pre_match
from core.snapshot import before

from .common import arguments, report, side_by_side
from .in_play import five_leagues
from .pre_match import premier_league

ADAM = optax.adam(1e-3)


@eqx.filter_jit
def step(network, state, batch, key):
    key, used = jax.random.split(key)
    slopes = eqx.filter_grad(lambda network: cross_entropy(network, batch, used).mean())(network)
    moves, state = ADAM.update(slopes, state)
    return eqx.apply_updates(network, moves), state, key


def bare(network, inputs, outcome, plan: Plan) -> None:
    """No validation, weights or progress, and the inputs are ready made."""
    state, key = ADAM.init(eqx.filter(network, eqx.is_inexact_array)), jax.random.key(0)
    for _ in range(plan.epochs):
        for start in range(0, round(len(outcome) * (1 - VALIDATING)), plan.batch):
            rows = slice(start, start + plan.batch)
            network, state, key = step(
                network, state, (type(inputs)(*(part[rows] for part in inputs)), outcome[rows]), key
            )
    jax.block_until_ready(network)


def timed(name: str, ours, theirs) -> dict[str, object]:
    jax.clear_caches()
    (first, bare_first), (again, bare_again) = (side_by_side(ours, theirs, rounds=1) for _ in range(2))
    compiling = {"with_compiling": first, "bare": bare_first, "ratio": first / bare_first}
    return {"network": name, **compiling, "again": again, "bare_again": bare_again, "ratio_again": again / bare_again}


def main() -> None:
    shared, key, rows = arguments(__doc__).parse_args().shared, jax.random.key(0), []
    prepared = five_leagues(shared)
    steps, outcome = prepared.steps.of(slice(prepared.split)), prepared.outcome[: prepared.split]
    for shape in (shapes.LSTM, shapes.CNN):
        theirs = partial(bare, in_play.build(shape, steps, key), steps, outcome, in_play.PLAN)
        rows.append(timed(f"in-play {shape.model}", partial(prepared.train, shape), theirs))

    trial, options = premier_league(shared)
    past = before(trial.matches, trial.stops[0]).results
    baseline = fit_network("logistic", past, options)
    inputs = baseline.standardise(baseline.form.inputs(past.sides, past.season, past.day, np.arange(len(past))))
    for name in [name for name in NETWORKS if name != "logistic"]:
        theirs = partial(bare, pre_match.build(name, inputs, key), inputs, past.outcome, pre_match.PLAN)
        rows.append(timed(f"pre-match {name}", partial(fit_network, name, past, options), theirs))
    report(__doc__, rows)


if __name__ == "__main__":
    main()
