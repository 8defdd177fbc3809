"""Records to decisions, a module a stage. No Django and no I/O.

`pipeline.run` applies the stages to a `job.Job`; `explain.explain` puts one of its pairs into words.
"""
