"""A hierarchy written as one path: /Nigeria/Kano/Tofa/Tofa Health Post."""

import re
from collections import Counter, defaultdict
from statistics import mode

import polars as pl

from packs.pack import Pack

SEPARATORS = (">", "|", "\\", "/")
UID_PATH = re.compile(r"(/[A-Za-z][A-Za-z0-9]{10})+")  # DHIS2's own path holds ids, not names
ROOT_FIELD = "country"
DEEPEST = 20  # names are mended down to this level

Path = tuple[str, ...]


def _separator(cells: list[str]) -> str:
    return max(SEPARATORS, key=lambda mark: sum(mark in cell for cell in cells))


def looks_like_paths(sample: list[str]) -> bool:
    """Most cells have several steps, and their first steps recur."""
    mark = _separator(sample)
    paths = [cell for cell in sample if cell.count(mark) >= 2 and not UID_PATH.fullmatch(cell) and "://" not in cell]
    roots = {path.strip(mark).partition(mark)[0] for path in paths}
    rooted = all(path.startswith(mark) for path in paths)
    return len(paths) > len(sample) / 2 and (rooted or len(roots) < len(paths))


def read_paths(column: pl.Series, labels: pl.Series | None, pack: Pack) -> pl.DataFrame:
    """The pack's label and areas, and a problem. `labels` is the label's own column, if the file has one."""
    cells = column.drop_nulls().unique(maintain_order=True).to_list()
    mark = _separator(cells)
    steps = [tuple(cell.removeprefix(mark).removesuffix(mark).split(mark)) for cell in cells]
    paths = [tuple(step.strip() for step in path) for path in _rejoin(steps, mark)]
    ends_in_label = labels is None or _ends_in_label(column, labels)
    depth = _usual_depth(paths)
    parents = {path[:-1] for path in paths}

    fields = pack.fields_of("area")
    skipped = 0
    if ROOT_FIELD in fields:
        from_root = all(cell.startswith(mark) for cell in cells) or depth - ends_in_label >= len(fields)
        # One root, such as "Ministry of Health", tells no records apart, and need not be what others call the country.
        skipped = from_root and len({path[0] for path in paths}) == 1
        if skipped or not from_root:
            fields.remove(ROOT_FIELD)
    areas = [path[skipped : len(path) - ends_in_label] for path in paths]
    found: dict[str, list[str | None]] = {
        field: [path[level] or None if level < len(path) else None for path in areas]
        for level, field in enumerate(fields[: max(map(len, areas), default=0)])
    }
    if labels is None:
        found[pack.label] = [path[-1] or None for path in paths]
    found["problem"] = [
        f"The path ends at an area, not at a {pack.noun}."
        if ends_in_label and (len(path) < depth or (path in parents and len(path) != depth))
        else None
        for path in paths
    ]
    distinct = pl.DataFrame({" cell": cells, **found}, schema=dict.fromkeys([" cell", *found], pl.String))
    return column.to_frame(" cell").join(distinct, on=" cell", how="left", maintain_order="left").drop(" cell")


def _ends_in_label(column: pl.Series, labels: pl.Series) -> bool:
    return column.str.ends_with(pl.lit(labels)).sum() > column.count() / 2


def _usual_depth(paths: list[Path]) -> int:
    parents = {path[:-1] for path in paths}
    return mode([len(path) for path in paths if path not in parents] or [0])


def _rejoin(paths: list[Path], mark: str) -> list[Path]:
    """Mend names that hold the separator, as in "Ababau/Kagara Ward".

    The first half of such a name always has the same step after it, is no row itself, and leads only to paths that
    are too long.
    """
    depth = _usual_depth(paths)
    rows = set(paths)
    parents = {path[:-1] for path in paths}
    children: defaultdict[Path, set[str]] = defaultdict(set)
    fitting: Counter[Path] = Counter()
    for path in rows:
        for end in range(1, min(len(path), DEEPEST)):
            children[path[:end]].add(path[end])
            fitting[path[:end]] += len(path) == depth and path not in parents
    halves: set[Path] = set()
    for path in rows:
        if len(path) > depth:
            starts = (path[:end] for end in range(min(len(path), DEEPEST) - 1, 0, -1))
            found = [
                start for start in starts if len(children[start]) == 1 and not fitting[start] and start not in rows
            ]
            halves.update(found[: len(path) - depth])
    return [_join(path, halves, mark) for path in paths] if halves else paths


def _join(path: Path, halves: set[Path], mark: str) -> Path:
    steps = [path[0]]
    for end, step in enumerate(path[1:], 1):
        if end < DEEPEST and path[:end] in halves:
            steps[-1] += mark + step
        else:
            steps.append(step)
    return tuple(steps)
