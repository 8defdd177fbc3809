"""Candidates whose text is most alike. It adds no evidence."""

from collections.abc import Callable, Iterator

from matching.engine.arrays import Pairs
from matching.engine.comparisons.base import Batch, Comparison, Factor, Shown, Spec
from matching.engine.comparisons.neighbours import NEAREST as NEAREST
from matching.engine.comparisons.neighbours import most_alike
from matching.engine.scene import Scene
from packs.compared import Compared


class NearestComparison(Comparison):
    @staticmethod
    def prepare(scene: Scene) -> None:
        """It shares nothing with other comparisons."""

    def channels(self) -> dict[str, Callable[[], Pairs]]:
        label = Compared.parse(self.spec["field"]).label(self.scene.pack, self.spec).lower()
        return {f"likeness of {label}": lambda: most_alike(self.scene, self.spec)}

    def compare(self, batch: Batch) -> None:
        pass

    def terms(self) -> dict[str, list[str]]:
        return {}

    @staticmethod
    def describe(spec: Spec, shown: Shown) -> Iterator[Factor]:
        return iter(())
