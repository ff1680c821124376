"""Soaks a sanitizer build, and fails on a crash, a report, a leak or growth. See docs/limits.md."""

import argparse
import itertools
import os
import statistics
import sys
import time
from pathlib import Path

os.environ["FOVEA_BUILD"] = sys.argv[1]
sys.path[:1] = [str(Path(__file__).parents[1] / name) for name in ("", "soak")]

from soak import Soak, soaked_desktop  # noqa: E402
from usage import Usage, cpu_seconds  # noqa: E402

# What the last quarter may hold above the second. The first fills the caches, and an output
# may have one frame buffer or two.
SLACK = Usage(mib=8, descriptors=1, shared_mappings=1, threads=0)


def parse_arguments():
    parser = argparse.ArgumentParser("./dev bench soak", description=__doc__)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--first-round", type=int, default=0, help="to repeat one that failed")
    parser.add_argument("--cores", type=float, default=0.45, help="rests between rounds to use no more")
    parser.add_argument("--gpus", default="off", help="balance.gpus; with software, memory is not judged")
    return parser.parse_args(sys.argv[2:])


def run_rounds(soak, arguments):
    began = time.monotonic()
    for number in itertools.count(arguments.first_round):
        held = soak.round(number)
        elapsed = time.monotonic() - began
        print(f"{elapsed:5.0f} s, round {number}: {describe(held)}", flush=True)
        yield held
        if elapsed >= 60 * arguments.minutes:
            return
        spent = sum(os.times()[:4]) + cpu_seconds(soak.desktop.process.pid)
        time.sleep(max(0, spent / arguments.cores - elapsed))


def describe(held):
    return "{:.1f} MiB, {} descriptors, {} shared mappings, {} threads".format(*held)


def main():
    arguments = parse_arguments()
    with soaked_desktop(arguments.gpus) as desktop:
        soak = Soak(desktop, arguments.seed)
        samples = list(run_rounds(soak, arguments))
    print(f"no crash, report or leak in {soak.done.total()} actions:", dict(soak.done))
    if len(samples) < 20:
        print("too few rounds to judge growth")
        return
    quarters = [samples[len(samples) * n // 4:len(samples) * (n + 1) // 4] for n in range(4)]
    medians = [Usage(*map(statistics.median_low, zip(*quarter))) for quarter in quarters]
    for number, held in enumerate(medians, 1):
        print(f"median of quarter {number}: {describe(held)}")
    for name, early, late, slack in zip(Usage._fields, medians[1], medians[3], SLACK):
        # llvmpipe keeps each shader that it compiles, and its pictures at their largest so far.
        if late > early + slack and (name != "mib" or arguments.gpus == "off"):
            sys.exit(f"{name} grew from {early:g} to {late:g}")


main()
