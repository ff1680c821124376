"""What a process holds and has spent, from /proc."""

import os
import re
from pathlib import Path
from typing import NamedTuple


class Usage(NamedTuple):
    mib: float  # what it has written, frame buffers included
    descriptors: int
    shared_mappings: int
    threads: int


def usage(pid):
    proc = Path(f"/proc/{pid}")
    status = dict(re.findall(r"(\w+):\s+(\d+)", (proc / "status").read_text()))
    return Usage(
        (int(status["RssAnon"]) + int(status["RssShmem"])) / 1024,
        len(os.listdir(proc / "fd")),
        len(re.findall(r" r[w-]-s ", (proc / "maps").read_text())),
        int(status["Threads"]),
    )


def is_sanitized(pid):
    return bool(re.search("lib[at]san", Path(f"/proc/{pid}/maps").read_text()))


def holds_a_pipe(pid):
    return any(path.is_fifo() for path in Path(f"/proc/{pid}/fd").iterdir())


def cpu_seconds(pid):
    """Of the threads that are alive."""
    return sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9
