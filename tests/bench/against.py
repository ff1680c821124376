"""usage: scripts/bench BUILD against OTHER-BUILD [--rounds N] [BENCHMARK…]

Runs benchmarks of two builds in turns, and prints fovea's best time in each for every row.
"""

import argparse
import re
import statistics
import subprocess
from pathlib import Path

# The command, and how many of a row's first figures are fovea's times.
BENCHMARKS = {
    "compose": (["bench", "compose"], 1),
    "sweep": (["bench", "sweep"], 1),
    "balance": (["balance/bench", "outputs"], 1),
    "headset": (["headset/bench", "--no-peer"], 2),
}
ROW = re.compile(r"([^:]*?) +((?:\d+\.\d+×? +)+\d+\.\d+)")


def run(build, name):
    """Gives the label and the time of each row."""
    (program, *arguments), columns = BENCHMARKS[name]
    output = subprocess.run([build / "tests/bench" / program, *arguments], stdout=subprocess.PIPE, text=True, check=True)
    return [(" ".join(row[1].split()), float(time)) for row in map(ROW.match, output.stdout.splitlines()) if row
            for time in row[2].split()[:columns]]


def compare(builds, name, rounds):
    runs = [[run(build, name) for build in builds] for _ in range(rounds)]
    print(f"\n{name + ', ms':42}{'this':>9}{'other':>9}{'ratio':>7}")
    ratios = []
    for index, (label, _) in enumerate(runs[0][0]):
        assert runs[0][1][index][0] == label, "the builds have different rows"
        this, other = (min(turn[side][index][1] for turn in runs) for side in range(2))
        ratios.append(this / other)
        print(f"{label:42}{this:9.4f}{other:9.4f}{this / other:7.2f}")
    print(f"geometric mean {statistics.geometric_mean(ratios):.3f}, worst {max(ratios):.2f}", flush=True)


parser = argparse.ArgumentParser(usage=__doc__.removeprefix("usage: "))
parser.add_argument("builds", type=Path, nargs=2)
parser.add_argument("--rounds", type=int, default=3)
parser.add_argument("names", nargs="*", choices=list(BENCHMARKS))
options = parser.parse_intermixed_args()
for benchmark in options.names or BENCHMARKS:
    compare(options.builds, benchmark, options.rounds)
