"""Made-up facility lists that know their own truth, for the demo, tests and benchmarks. No Django."""

from matching.synthetic.lists import Generated, generate

__all__ = ["Generated", "generate"]
