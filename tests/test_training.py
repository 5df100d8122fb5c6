import numpy as np
import pytest

jax = pytest.importorskip("jax")

import equinox as eqx  # noqa: E402

from core.neural.training import Plan, Rows, train  # noqa: E402

VALUES = np.arange(37, dtype="float32") / 10


def squared_error(mean, values, _key):
    return (mean - values) ** 2


def fitted(weights, plan, check=VALUES):
    rows = Rows(VALUES, weights), Rows(check, np.ones(len(check), "float32"))
    return train(jax.numpy.zeros(()), squared_error, *rows, jax.random.key(0), plan)


@pytest.mark.parametrize(("batch", "shuffle"), [(None, False), (8, True), (8, False)])
def test_a_grid_reaches_each_weighted_mean_whatever_the_padding(batch, shuffle):
    weights = np.array([np.ones(37), VALUES < 1, VALUES], "float32")
    plan = Plan(400, batch, rate=0.05, shuffle=shuffle, anneal=True, check_every=20)
    found = eqx.filter_vmap(fitted)(weights, plan)
    assert np.asarray(found.network) == pytest.approx(weights @ VALUES / weights.sum(1), abs=0.02)
    assert np.asarray(found.curve[0, -1]) == pytest.approx([VALUES.var()] * 2, rel=0.01)


def test_the_network_that_validated_best_is_kept():
    found = fitted(np.ones(37, "float32"), Plan(60, rate=0.05, keep_best=True), check=np.ones(1, "float32"))
    assert float(found.network) == pytest.approx(1, abs=0.03)
    assert found.curve[-1, 1] > 0.3
