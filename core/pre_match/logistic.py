"""Multinomial logistic regression with a ridge penalty: the baseline that the networks have to beat."""

from dataclasses import dataclass

import numpy as np

from ..basics import Floats, Ints
from ..models.newton import Derivatives, minimise
from .form import Inputs

_RIDGE = 25.0  # a prior standard deviation of 0.2 on the effect of each standardised input


@dataclass(frozen=True, eq=False)
class Logistic:
    coefficients: Floats  # (1 + facts, 3), the intercepts first

    def __call__(self, inputs: Inputs) -> Floats:
        return _softmax(_design(inputs) @ self.coefficients)


def fit_logistic(inputs: Inputs, outcome: Ints, weights: Floats) -> Logistic:
    design = _design(inputs)
    terms = design.shape[1]
    happened = np.eye(3, dtype=bool)[outcome]
    ridge = np.full(3 * terms, _RIDGE)
    ridge[:3] = 1  # the intercepts are held only loosely

    def objective(point: Floats) -> tuple[float, Derivatives]:
        chances = _softmax(design @ point.reshape(terms, 3))

        def derivatives() -> tuple[Floats, Floats]:
            gradient = (design.T * weights) @ (chances - happened)
            covariance = weights[:, None, None] * chances[:, :, None] * (np.eye(3) - chances[:, None])
            hessian = np.einsum("ni,nj,nab->iajb", design, design, covariance, optimize=True)
            return gradient.ravel() + ridge * point, hessian.reshape(3 * terms, -1) + np.diag(ridge)

        return ridge @ point**2 / 2 - weights @ np.log(chances[happened]), derivatives

    best = minimise(objective, np.zeros(3 * terms))[0]
    return Logistic(best.reshape(terms, 3))


def _design(inputs: Inputs) -> Floats:
    return np.column_stack([np.ones(len(inputs.facts)), inputs.facts])


def _softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)
