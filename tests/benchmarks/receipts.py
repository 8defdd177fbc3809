"""Write and check the receipt of every pair of each case, and time both.

python -m tests.benchmarks.receipts CASES [NAME...]
"""

import json
import sys
import time
from pathlib import Path

from matching.engine.job import Job
from matching.engine.pipeline import run
from matching.receipts.checking import check_all, trust
from matching.receipts.decisions import Writer, as_line
from matching.receipts.records import Secrecy
from matching.receipts.signatures import Signer
from packs.lexicon import shipped_lexicon
from packs.pack import load_pack
from tests.benchmarks.cases import read_list


def measure(home):
    about = json.loads((home / "case.json").read_text())
    pack = load_pack(about["pack"])
    files = ["left.csv", "right.csv"] if about["job"] == "link" else ["records.csv"]
    job = Job(pack, shipped_lexicon(pack), *(read_list(home / file, pack) for file in files))
    result, signer = run(job), Signer(bytes(32))
    times = [time.process_time()]
    lists = [each for each in (job.left, job.right) if each is not None]
    written = list(Writer.of(job, result.context, lists, Secrecy(key=bytes(32))).write_all(result.pairs, lists))
    times.append(time.process_time())
    lines = [as_line(name, body, signer.signature(name)) for name, body in written]
    times.append(time.process_time())
    outcome = check_all(enumerate(map(json.loads, lines), start=1), trust([signer.public]))
    times.append(time.process_time())
    seconds = ", ".join(f"{step} {times[n + 1] - times[n]:.1f} s" for n, step in enumerate(("write", "sign", "check")))
    size, reasons = sum(map(len, lines)) // len(lines), result.pairs["reason"].n_unique()
    print(
        f"{home.name}: {len(lines):,} of {size:,} bytes, {reasons} reasons, {outcome.faults.total()} faults; {seconds}"
    )
    for finding in outcome.findings[:5]:
        print(*finding)


if __name__ == "__main__":
    for path in sorted(Path(sys.argv[1]).glob("*/case.json")):
        if path.parent.name in (sys.argv[2:] or [path.parent.name]):
            measure(path.parent)
