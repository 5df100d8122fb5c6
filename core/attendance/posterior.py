"""The posterior of Bayesian linear regression, y = X b + e, with independent normal coefficients b and errors e.

The rows come in blocks. Each block has coefficients of its own, and all share the rest. With S the shared columns of
the design matrix X and P their prior variances, the covariance of y is

    V = B + S P S'

where B, from the blocks' own coefficients and the errors, is block-diagonal. By Woodbury's identity

    V^-1 = B^-1 - B^-1 S C S' B^-1,    C = (S' B^-1 S + P^-1)^-1

so a solution costs one small inverse a block, and one for C, the posterior covariance of the shared coefficients.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..types import Floats


class Block(NamedTuple):
    rows: slice
    columns: slice  # its own coefficients
    design: Floats  # its rows of X in those columns, dense


class Design(NamedTuple):
    """The design matrix X. The shared columns come first."""

    shared: sparse.csr_array
    blocks: list[Block]


@dataclass(frozen=True, eq=False)
class Posterior:
    mean: Floats  # of each coefficient
    prior_variance: Floats  # of each coefficient
    determined: Floats  # MacKay's gamma: the share of each coefficient's prior variance that the data remove
    weighted_y: Floats  # V^-1 y
    precision_diagonal: Floats  # the diagonal of V^-1
    shared_covariance: Floats  # C
    weighted_shared: Floats  # B^-1 S
    blocks: list[Block]
    block_precisions: list[Floats]  # the blocks of B^-1

    def variance(self, design: sparse.csr_array) -> Floats:
        """The posterior variance of x b, for each row x of `design`. A row may touch the columns of one block at most.

        It is the variance given the shared coefficients, plus what their own uncertainty adds.
        """
        shared_count = len(self.shared_covariance)
        given_shared = design[:, shared_count:].power(2) @ self.prior_variance[shared_count:]
        shared_slopes = design[:, :shared_count].toarray()
        entries = design.tocoo()
        for block, precision in zip(self.blocks, self.block_precisions, strict=True):
            in_block = (entries.col >= block.columns.start) & (entries.col < block.columns.stop)
            rows = np.unique(entries.row[in_block])
            if len(rows):
                own = design[rows][:, block.columns].toarray()
                covariance_with_y = (own * self.prior_variance[block.columns]) @ block.design.T
                given_shared[rows] -= _quadratic_forms(covariance_with_y, precision)
                shared_slopes[rows] -= covariance_with_y @ self.weighted_shared[block.rows]
        return given_shared + _quadratic_forms(shared_slopes, self.shared_covariance)


def regress(design: Design, y: Floats, prior_variance: Floats, error_variance: Floats) -> Posterior:
    """The posterior, given the prior variance of each coefficient and the error variance of each row."""
    shared, blocks = design
    shared_columns = slice(shared.shape[1])
    shared_prior = prior_variance[shared_columns]
    dense_shared = shared.toarray()

    precisions = [_block_precision(block, prior_variance, error_variance) for block in blocks]
    weighted_shared = np.vstack(
        [precision @ dense_shared[block.rows] for block, precision in zip(blocks, precisions, strict=True)]
    )
    shared_covariance = np.linalg.inv(shared.T @ weighted_shared + np.diag(1 / shared_prior))

    mean, determined = np.zeros((2, len(prior_variance)))
    mean[shared_columns] = shared_covariance @ (y @ weighted_shared)
    determined[shared_columns] = 1 - shared_covariance.diagonal() / shared_prior

    unexplained = y - shared @ mean[shared_columns]
    covariance_with_shared = shared @ shared_covariance
    weighted_y, precision_diagonal = np.zeros((2, len(y)))
    for (rows, columns, own), precision in zip(blocks, precisions, strict=True):
        marginal_precision = precision - precision @ (covariance_with_shared[rows] @ weighted_shared[rows].T)
        weighted_y[rows] = precision @ unexplained[rows]
        precision_diagonal[rows] = marginal_precision.diagonal()
        mean[columns] = prior_variance[columns] * (weighted_y[rows] @ own)
        information = (marginal_precision @ own * own).sum(axis=0)
        determined[columns] = prior_variance[columns] * information

    return Posterior(
        mean=mean,
        prior_variance=prior_variance,
        determined=determined,
        weighted_y=weighted_y,
        precision_diagonal=precision_diagonal,
        shared_covariance=shared_covariance,
        weighted_shared=weighted_shared,
        blocks=blocks,
        block_precisions=precisions,
    )


def _block_precision(block: Block, prior_variance: Floats, error_variance: Floats) -> Floats:
    """One block of B^-1."""
    from_coefficients = (block.design * prior_variance[block.columns]) @ block.design.T
    # SciPy's Cholesky does less work than this inverse, but its BLAS threads would fight NumPy's for the cores.
    return np.linalg.inv(from_coefficients + np.diag(error_variance[block.rows]))


def _quadratic_forms(rows: Floats, matrix: Floats) -> Floats:
    """x M x' for each row x."""
    return (rows @ matrix * rows).sum(axis=1)
