"""Ways to propose pairs. Each is capped for each record, so that its work grows in step with the lists."""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from sparse_dot_topn import sp_matmul_topn

from matching.engine.arrays import PART, Floats, Ints, Pairs, earlier_equals, join_keys, thread_count
from matching.engine.lists import Lists


def sharing_a_key(lists: Lists, key: Ints, order: list[Ints], window: int) -> Pairs:
    """Records with one key, which is -1 for none. Where many share it, each meets those nearest in `order`."""
    rows = np.flatnonzero(key >= 0)
    rows = rows[np.lexsort([column[rows] for column in reversed([key, *order])])]
    if not lists.single:  # among equals, the two lists take turns, so that each record meets different ones
        tie = np.cumsum(np.logical_or.reduce([np.diff(column[rows], prepend=-2) != 0 for column in (key, *order)]))
        rows = rows[np.argsort(join_keys(tie, earlier_equals(tie * 2 + lists.side[rows])), kind="stable")]
    if lists.single:
        ours, theirs, at, steps = rows, rows, np.arange(len(rows)), np.arange(1, 2 * window + 1)
    else:
        first = rows < lists.first.stop
        ours, theirs, at, steps = rows[first], rows[~first], np.cumsum(~first)[first], np.arange(-window, window)
    a, near = np.repeat(ours, len(steps)), (at[:, None] + steps).ravel()
    inside = (near >= 0) & (near < len(theirs))
    a, b = a[inside], theirs[near[inside]]
    return a[key[a] == key[b]], b[key[a] == key[b]]


def weighted(features: sparse.csr_matrix, whole: Callable[[Ints], Ints] | None = None) -> sparse.csr_matrix:
    """Rows of unit length, in which a feature weighs more the fewer rows have it.

    `whole` turns the number of rows, followed by each feature's holders, into those of the whole lists.
    """
    counts: Ints = np.append(features.shape[0], np.bincount(features.indices, minlength=features.shape[1]))
    counts = whole(counts) if whole else counts
    rows, holders = int(counts[0]), counts[1:]
    weights: Floats = np.log1p(rows / np.maximum(holders, 1)).astype(np.float32)[features.indices]
    return unit_rows(sparse.csr_matrix((weights, features.indices, features.indptr), features.shape))


def unit_rows(matrix: sparse.csr_matrix) -> sparse.csr_matrix:
    row = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    matrix.data /= np.sqrt(np.bincount(row, matrix.data**2)).astype(np.float32)[row]
    return matrix


def incidence(row: Ints, column: Ints, shape: tuple[int, int]) -> sparse.csr_matrix:
    return sparse.csr_matrix((np.ones(len(row), np.float32), (row, column)), shape)


def cosines(vectors: sparse.csr_matrix, a: Ints, b: Ints) -> Floats:
    """Between rows of unit length; NaN where either is empty."""
    filled = np.diff(vectors.indptr) > 0
    if not len(a):
        return np.zeros(0, np.float32)
    products = vectors[a].multiply(vectors[b]) @ np.ones(vectors.shape[1], np.float32)
    return np.where(filled[a] & filled[b], products, np.nan)


def most_alike(lists: Lists, vectors: sparse.csr_matrix, top: int, least: float, most_holders: int) -> Pairs:
    """Each record's nearest by cosine. A feature with too many holders is passed over: it proposes nothing."""
    ours, theirs = vectors[lists.first], vectors[lists.second]
    theirs.data[np.bincount(theirs.indices, minlength=vectors.shape[1])[theirs.indices] > most_holders] = 0
    theirs.eliminate_zeros()
    if not ours.nnz or not theirs.nnz:
        return np.empty(0, np.int32), np.empty(0, np.int32)
    threads = thread_count() if ours.shape[0] > PART else 1
    found = sp_matmul_topn(ours, theirs.T.tocsr(), top + lists.single, least, n_threads=threads).tocoo()
    return found.row, found.col + lists.second.start
