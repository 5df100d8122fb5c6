"""The posterior of Bayesian linear regression, y = X b + e, with independent normal coefficients b and errors e.

The rows come in blocks. Each block has coefficients of its own, and all share the rest. With S the shared columns of
the design matrix X and P their prior variances, the covariance of y is

    V = B + S P S'

where B, from the blocks' own coefficients and the errors, is block-diagonal. By Woodbury's identity

    V^-1 = B^-1 - B^-1 S C S' B^-1,    C = (S' B^-1 S + P^-1)^-1

so a solution costs one small inverse a block, and one for C, the posterior covariance of the shared coefficients.
C is kept as R R', where R is the inverse of a Cholesky factor, which takes a third of the work.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from ..basics import Floats

_SMALL = 48  # rows of a matrix that is quicker to invert whole than by halves


class Block(NamedTuple):
    rows: slice
    columns: slice  # its own coefficients
    own: Floats  # its rows of X in those columns: dense while fitting, and then sparse
    shared: Floats  # and in the shared columns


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
    shared_root: Floats  # R
    blocks: list[Block]
    block_precisions: list[Floats]  # the blocks of B^-1

    def compact(self) -> Self:
        """The same, in a quarter of the memory."""
        blocks = [
            Block(rows, columns, sparse.csr_array(own), sparse.csr_array(shared))
            for rows, columns, own, shared in self.blocks
        ]
        return replace(self, blocks=blocks)

    def variance(self, design: sparse.csr_array) -> Floats:
        """The posterior variance of x b, for each row x of `design`.

        It is the variance given the shared coefficients, plus what their own uncertainty adds.
        """
        shared_count = len(self.shared_root)
        by_column = design.tocsc()
        given_shared = by_column[:, shared_count:].power(2) @ self.prior_variance[shared_count:]
        shared_slopes = by_column[:, :shared_count].toarray()
        for block, precision in zip(self.blocks, self.block_precisions, strict=True):
            in_block = by_column[:, block.columns]
            rows = np.unique(in_block.indices)
            covariance_with_y = (in_block[rows].toarray() * self.prior_variance[block.columns]) @ block.own.T
            weights = covariance_with_y @ precision
            given_shared[rows] -= (weights * covariance_with_y).sum(axis=1)
            shared_slopes[rows] -= weights @ block.shared
        return given_shared + np.square(shared_slopes @ self.shared_root).sum(axis=1)


def regress(design: Design, y: Floats, prior_variance: Floats, error_variance: Floats) -> Posterior:
    """The posterior, given the prior variance of each coefficient and the error variance of each row."""
    shared, blocks = design
    shared_columns = slice(shared.shape[1])
    shared_prior = prior_variance[shared_columns]

    precisions = [_block_precision(block, prior_variance, error_variance) for block in blocks]
    root, weighted_sum = _shared_root_and_sum(design, y, shared_prior, precisions)

    mean, determined = np.zeros((2, len(prior_variance)))
    mean[shared_columns] = root @ (weighted_sum @ root)
    determined[shared_columns] = 1 - np.vecdot(root, root) / shared_prior

    unexplained = y - shared @ mean[shared_columns]
    whitened = shared @ root
    weighted_y, precision_diagonal = np.zeros((2, len(y)))
    for (rows, columns, own, _), precision in zip(blocks, precisions, strict=True):
        from_shared = whitened[rows] @ whitened[rows].T  # this block of S C S'
        marginal_precision = precision - precision @ from_shared @ precision
        weighted_y[rows] = precision @ unexplained[rows]
        precision_diagonal[rows] = marginal_precision.diagonal()
        mean[columns] = prior_variance[columns] * (weighted_y[rows] @ own)
        determined[columns] = prior_variance[columns] * np.einsum("ij,ij->j", marginal_precision @ own, own)

    return Posterior(
        mean=mean,
        prior_variance=prior_variance,
        determined=determined,
        weighted_y=weighted_y,
        precision_diagonal=precision_diagonal,
        shared_root=root,
        blocks=blocks,
        block_precisions=precisions,
    )


def _shared_root_and_sum(
    design: Design, y: Floats, shared_prior: Floats, precisions: list[Floats]
) -> tuple[Floats, Floats]:
    """R, and S' B^-1 y."""
    shared, blocks = design
    weighted_shared = np.empty(shared.shape)  # B^-1 S
    for block, precision in zip(blocks, precisions, strict=True):
        np.matmul(precision, block.shared, out=weighted_shared[block.rows])
    information = shared.T @ weighted_shared
    information[np.diag_indices_from(information)] += 1 / shared_prior
    return _inverse_of_upper(np.linalg.cholesky(information, upper=True)), y @ weighted_shared


def _block_precision(block: Block, prior_variance: Floats, error_variance: Floats) -> Floats:
    """One block of B^-1."""
    scaled = block.own * np.sqrt(prior_variance[block.columns])
    return np.linalg.inv(scaled @ scaled.T + np.diag(error_variance[block.rows]))


def _inverse_of_upper(triangle: Floats) -> Floats:
    """Invert an upper triangular matrix in place, by halves.

    SciPy has a routine for this, but its BLAS threads would fight NumPy's for the cores.
    """
    if len(triangle) <= _SMALL:
        triangle[:] = np.linalg.inv(triangle)
        return triangle
    half = len(triangle) // 2
    top = _inverse_of_upper(triangle[:half, :half])
    bottom = _inverse_of_upper(triangle[half:, half:])
    triangle[:half, half:] = -(top @ triangle[:half, half:] @ bottom)
    return triangle
