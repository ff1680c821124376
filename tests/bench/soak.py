"""Soaks a build, and fails on a crash, a sanitizer's report, a leak, growth or a stall.

See docs/limits.md for the users' actions, and docs/fuzzing.md for the random requests.
"""

import argparse
import itertools
import os
import statistics
import sys
import time
from pathlib import Path

os.environ["FOVEA_BUILD"] = sys.argv[1]
sys.path[:1] = [str(Path(__file__).parents[1] / name) for name in ("", "soak")]

from random_run import random_run  # noqa: E402
from soak import Soak, soaked_desktop  # noqa: E402
from usage import cpu_seconds, is_sanitized  # noqa: E402

HEAP, RESIDENT = "MiB of heap", "MiB resident"
# What the last quarter may hold above the second. The first fills the caches, and an output
# may have one frame buffer or two.
SLACK = {HEAP: 1, RESIDENT: 8, "descriptors": 1, "shared mappings": 1, "threads": 0}


def parse_arguments():
    parser = argparse.ArgumentParser("./dev bench soak", description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--minutes", type=float, default=20, help="for each part")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--first-round", type=int, default=0, help="to repeat one that failed")
    parser.add_argument("--cores", type=float, default=os.cpu_count(), help="rests between rounds to use no more")
    parser.add_argument("--gpus", default="off", help="balance.gpus; with software, memory is not judged")
    return parser.parse_args(sys.argv[2:])


def run_rounds(soak, arguments):
    began = time.monotonic()
    for number in itertools.count(arguments.first_round):
        usage = soak.round(number)
        held = [soak.heap_mib(), *usage]
        elapsed = time.monotonic() - began
        print(f"{elapsed:5.0f} s, round {number}: {describe(held)}", flush=True)
        yield held
        if elapsed >= 60 * arguments.minutes:
            return
        spent = sum(os.times()[:4]) + cpu_seconds(soak.desktop.process.pid)
        time.sleep(max(0, spent / arguments.cores - elapsed))


def describe(held):
    return ", ".join(f"{round(amount, 1):g} {name}" for amount, name in zip(held, SLACK))


def unjudged(desktop, gpus):
    if gpus != "off":  # llvmpipe keeps each shader that it compiles, and its pictures at their largest
        return HEAP, RESIDENT
    # A sanitizer keeps each stack that has ever allocated, and much of what is freed.
    return (RESIDENT,) if is_sanitized(desktop.process.pid) else ()


def soak_requests(arguments):
    end = time.monotonic() + 60 * arguments.minutes
    with random_run(arguments.seed) as run:
        for number in itertools.count(arguments.first_round):
            run.round(number, x11=number % 2 == 1)
            if time.monotonic() >= end:
                break
    print(f"no crash, report or leak in {run.sent.total()} random requests of {len(run.sent)} kinds; "
          f"the longest stall was {run.watchdog.longest * 1000:.0f} ms")


def soak_actions(arguments):
    with soaked_desktop(arguments.gpus) as desktop:
        soak = Soak(desktop, arguments.seed)
        exempt = unjudged(desktop, arguments.gpus)
        samples = list(run_rounds(soak, arguments))
    print(f"no crash, report or leak in {soak.done.total()} actions:", dict(soak.done))
    if len(samples) < 20:
        print("too few rounds to judge growth")
        return
    if len(samples) < 200:
        print("too few rounds to judge the heap: cairo's caches of glyphs are still filling")
        exempt += (HEAP,)
    quarters = [samples[len(samples) * n // 4:len(samples) * (n + 1) // 4] for n in range(4)]
    medians = [list(map(statistics.median_low, zip(*quarter))) for quarter in quarters]
    for number, held in enumerate(medians, 1):
        print(f"median of quarter {number}: {describe(held)}")
    for (name, slack), early, late in zip(SLACK.items(), medians[1], medians[3]):
        if late > early + slack and name not in exempt:
            sys.exit(f"{name} grew from {early:g} to {late:g}")


def main():
    arguments = parse_arguments()
    for name in [arguments.only] if arguments.only else PARTS:
        PARTS[name](arguments)


PARTS = {"actions": soak_actions, "requests": soak_requests}

main()
