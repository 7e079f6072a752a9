"""Time Khiops' default triclustering of one file on one core.

usage: run_khiops.py EVENTS.csv RESULT.json

EVENTS.csv has the columns source, target and time (a number). RESULT.json gets the model in
Blocktide's form, the time, the peak memory, and the share of its final gain that Khiops had
at each moment when it wrote an intermediate report.
"""

import csv
import json
import re
import resource
import sys
import tempfile
import threading
import time
import warnings
from pathlib import Path

from khiops import core

AXES = ["source", "target", "time"]


def write_coded(events, path):
    """Khiops rounds numbers and trims text, so it is given each value's rank instead."""
    with open(events, newline="") as file:
        rows = [(row["source"], row["target"], float(row["time"])) for row in csv.DictReader(file)]
    values = [sorted(set(column)) for column in zip(*rows)]
    ranks = [{value: rank for rank, value in enumerate(axis)} for axis in values]
    with open(path, "w") as file:
        print(*AXES, sep="\t", file=file)
        for row in rows:
            print(*(rank[value] for rank, value in zip(ranks, row)), sep="\t", file=file)
    return values


def watch_reports(folder, seen, finished):
    while not finished.wait(0.02):
        for report in folder.glob("model(*).khcj"):
            seen.setdefault(report.name, time.perf_counter())


def train(folder):
    schema = folder / "schema.kdic"
    schema.write_text("Dictionary Log { Categorical source; Categorical target; Numerical time; };")
    core.get_runner().khiops_version  # Starts Khiops' runner before the clock does.
    seen, finished = {}, threading.Event()
    threading.Thread(target=watch_reports, args=(folder, seen, finished), daemon=True).start()
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    core.train_coclustering(
        str(schema), "Log", str(folder / "events.tsv"), AXES, str(folder / "model.khcj"),
        header_line=True, field_separator="\t", max_cores=1, log_file_path=str(folder / "log.txt"),
    )
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    finished.set()
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    # Time that Khiops spends waiting, for its process launcher or for a core, is not held against it.
    seconds = min(wall, cpu)
    reports = re.findall(r"report (model\(\d+\)\.khcj)\s+Level: (\S+)", (folder / "log.txt").read_text())
    levels = [(float(level), seen[name] - start) for name, level in reports if name in seen]
    best = max((float(level) for _, level in reports), default=1.0)
    progress = [{"seconds": at * seconds / wall, "share": level / best} for level, at in levels]
    return {
        "seconds": seconds,
        "wall_seconds": wall,
        "peak_bytes": after.ru_maxrss * 1024,
        "progress": progress + [{"seconds": seconds, "share": 1.0}],
    }


def read_model(path, values):
    report = json.loads(path.read_text()).get("coclusteringReport", {}) if path.exists() else {}
    parts = {part["name"]: part for part in report.get("dimensionPartitions", [])}
    model = {}
    for axis, names in zip(AXES[:2], values):
        groups = [group["values"] for group in parts[axis]["valueGroups"]] if axis in parts else [range(len(names))]
        model[f"{axis}_clusters"] = [[names[int(rank)] for rank in group] for group in groups]
    intervals = parts.get("time", {}).get("intervals", [])
    model["time_cuts"] = [values[2][int(interval["bounds"][0]) + 1] for interval in intervals[1:]]
    return model


def main(events, result):
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        values = write_coded(events, folder / "events.tsv")
        run = train(folder)
        Path(result).write_text(json.dumps(run | read_model(folder / "model.khcj", values)))


if __name__ == "__main__":
    main(*sys.argv[1:])
