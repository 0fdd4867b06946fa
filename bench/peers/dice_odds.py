"""Times one icepool expression, and prints the median time and the exact mean.

icepool remembers its answers, so each run happens in a fresh fork, after an
unrelated question has warmed the interpreter.
"""

import json
import multiprocessing
import statistics
import sys
import time

from icepool import d


def measure(source):
    code = compile(source, "expression", "eval")
    for sides in (7, 9, 11):
        _ = 3 @ d(sides), d(sides).highest(4, 3)
    start = time.perf_counter_ns()
    die = eval(code, {"d": d})
    return time.perf_counter_ns() - start, str(die.mean())


with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
    runs = pool.map(measure, [sys.argv[1]] * 5, chunksize=1)
print(json.dumps({"nanoseconds": statistics.median(t for t, _ in runs), "mean": runs[0][1]}))
