"""One question against a stored list: understood, retrieved for, and decided by the engine. No Django."""

# Before any of their modules. Two requests that import at once, one a package and one its module, would fail.
import matching.engine.comparisons
import matching.intake  # noqa: F401
