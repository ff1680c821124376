"""Runs wlcs. Every test must pass, but for those that docs/conformance.md accounts for."""

import collections
import fnmatch
import re
import subprocess
from pathlib import Path

from harness import BUILD
from harness.compositor import private_environment

# Most of its time goes in waiting, so there are more shards than cores.
SHARDS = 6
PAGE = Path(__file__).parents[2] / "docs/conformance.md"


def known_failures():
    """The patterns in the first column of the page's table of failures."""
    table = PAGE.read_text().split("## Failures")[1]
    return [name for row in re.findall(r"^\|(.*?)\|", table, re.M) for name in re.findall("`(.*?)`", row)]


def run(directory, *options, shards=1):
    """By test: OK, FAILED or SKIP."""
    runner = subprocess.check_output(["pkg-config", "--variable=test_runner", "wlcs"], text=True).strip()
    logs, processes = [directory / f"shard-{index}.log" for index in range(shards)], []
    for index, log in enumerate(logs):
        with log.open("w") as file:
            processes.append(subprocess.Popen(
                [runner, BUILD / "tests/wlcs/fovea-wlcs.so", *options], stdout=file, stderr=file,
                env=private_environment(directory) | {
                    "GTEST_TOTAL_SHARDS": str(shards), "GTEST_SHARD_INDEX": str(index)},
            ))
    statuses = [process.wait() for process in processes]
    texts = [log.read_text(errors="replace") for log in logs]
    for status, text in zip(statuses, texts):
        assert status in (0, 1), f"wlcs ended with {status}:\n{text[-3000:]}"
    found = re.findall(r"^\[ +(OK|FAILED|SKIP) +\] ([^\s,]+).*ms\)$", "\n".join(texts), re.M)
    return {name: result for result, name in found}


def is_known(name):
    return any(fnmatch.fnmatch(name, f"*{pattern}*") for pattern in known_failures())


def failures(results):
    return [name for name, result in results.items() if result == "FAILED"]


def test_wlcs(tmp_path, capsys):
    results = run(tmp_path, shards=SHARDS)
    # Some of its tests give the compositor a fixed time, which a crowded machine
    # can miss. Those get another run with the machine to themselves.
    if unexpected := [name for name in failures(results) if not is_known(name)]:
        results |= run(tmp_path, "--gtest_filter=" + ":".join(unexpected))
    counts = collections.Counter(results.values())
    with capsys.disabled():
        print(dict(counts))
    assert [name for name in failures(results) if not is_known(name)] == []
    assert counts["OK"] >= 800, "too many tests were skipped"
