"""Gradient-boosted trees. A step down a tree is credited to the factor that the step asked about."""

from itertools import pairwise
from typing import Any

import numpy as np

from matching.engine.arrays import Floats
from matching.engine.learning.learner import DECIMALS, Learner, Parameters
from matching.engine.learning.lessons import Lessons

TREES = 60
MOST_TREES = 200
STILL_LEARNING = 0.9  # more trees grow only while ten of them bring the loss below this share
DEPTH = 3
NODES = 2 ** (DEPTH + 1) - 1
RATE = 0.12
PENALTY = 4.0
LEAST_BEND = 2.0  # in a leaf: about eight pairs that could go either way
COLUMNS_TRIED = 0.35


class Trees(Learner):
    label = "boosted trees"
    is_calibrated = True

    def fit(self, matrix: Floats, lessons: Lessons) -> Parameters:
        from sklearn import config_context
        from sklearn.tree import DecisionTreeRegressor

        narrow, correction, grown = np.asfortranarray(matrix, np.float32), np.zeros(len(matrix)), []
        losses = []
        for seed in range(MOST_TREES):
            loss, slope, bend = lessons.loss(correction)
            losses.append(loss)
            if seed >= TREES and loss > STILL_LEARNING * losses[-10]:
                break
            bend = bend + 1e-3
            telling = np.flatnonzero(np.maximum(np.abs(slope), bend) > 2e-3)  # the rest would only cost time
            if not len(telling):
                break
            least = min(LEAST_BEND / bend[telling].sum(), 0.5)
            tree = DecisionTreeRegressor(
                max_depth=DEPTH, max_features=COLUMNS_TRIED, min_weight_fraction_leaf=least, random_state=seed
            )
            with config_context(skip_parameter_validation=True):
                tree.fit(narrow[telling], -slope[telling] / bend[telling], bend[telling], check_input=False)
            grown.append(_as_arrays(tree.tree_))
            correction += grown[-1]["value"][_paths(grown[-1], matrix)[-1]]
        return {key: np.array([tree[key] for tree in grown]) for key in ("column", "cut", "below", "above", "value")}

    def contributions(self, parameters: Parameters, matrix: Floats) -> Floats:
        found, rows = np.zeros((len(matrix), self.count)), np.arange(len(matrix))
        for number in range(len(parameters["value"])):
            tree = {key: arrays[number] for key, arrays in parameters.items()}
            nodes = _paths(tree, matrix)
            found[:, -1] += tree["value"][0]
            for node, child in pairwise(nodes):
                found[rows, self.owners[tree["column"]][node]] += tree["value"][child] - tree["value"][node]
        return found


def _as_arrays(tree: Any) -> Parameters:
    """By node. A leaf leads to itself."""
    leaf, own = tree.children_left < 0, np.arange(tree.node_count)
    bend = tree.weighted_n_node_samples
    arrays = {
        "column": np.where(leaf, 0, tree.feature),
        "cut": tree.threshold.round(DECIMALS),
        "below": np.where(leaf, own, tree.children_left),
        "above": np.where(leaf, own, tree.children_right),
        "value": (RATE * tree.value.ravel() * bend / (bend + PENALTY)).round(DECIMALS),
    }
    return {key: np.pad(values, (0, NODES - len(values))) for key, values in arrays.items()}


def _paths(tree: Parameters, matrix: Floats) -> list[Any]:
    """For each depth, the node that each row is at."""
    nodes, rows = [np.zeros(len(matrix), np.intp)], np.arange(len(matrix))
    for _ in range(DEPTH):
        node = nodes[-1]
        above = matrix[rows, tree["column"][node]] > tree["cut"][node]
        nodes.append(np.where(above, tree["above"][node], tree["below"][node]))
    return nodes
