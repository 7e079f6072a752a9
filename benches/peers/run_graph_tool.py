"""Fit graph-tool's nested degree-corrected block model to one file, on one core.

usage: run_graph_tool.py EVENTS.csv RESULT.json

Two nodes are joined by one undirected edge if they have any event, so counts and times are discarded. With the counts
as a multigraph, graph-tool takes bursts for structure. RESULT.json gets the lowest level in Blocktide's form.
"""

import csv
import json
import sys
import time
import warnings
from collections import defaultdict
from pathlib import Path

import numpy

with warnings.catch_warnings(action="ignore"):
    from graph_tool.all import Graph, minimize_nested_blockmodel_dl, openmp_set_num_threads, seed_rng


def read_edges(path):
    with open(path, newline="") as file:
        dyads = {frozenset((row["source"], row["target"])) for row in csv.DictReader(file)}
    return sorted(sorted(dyad) for dyad in dyads if len(dyad) == 2)


def fit_file(events_path, result_path):
    graph = Graph(directed=False)
    names = graph.add_edge_list(read_edges(events_path), hashed=True)
    openmp_set_num_threads(1)
    seed_rng(1)
    numpy.random.seed(1)
    start = time.process_time()
    blocks = minimize_nested_blockmodel_dl(graph).levels[0].get_blocks()
    seconds = time.process_time() - start
    members = defaultdict(list)
    for vertex in graph.vertices():
        members[blocks[vertex]].append(names[vertex])
    clusters = list(members.values())
    result = {"source_clusters": clusters, "target_clusters": clusters, "time_cuts": [], "seconds": seconds}
    Path(result_path).write_text(json.dumps(result))


if __name__ == "__main__":
    fit_file(*sys.argv[1:])
