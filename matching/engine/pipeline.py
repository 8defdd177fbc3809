"""The stages in order."""

from matching.engine.job import Job, Progress, Result


def run(job: Job, progress: Progress | None = None) -> Result:
    raise NotImplementedError
