"""The CPU time and memory of every process of a desktop: its server, its programs and all that those start."""

import collections
import contextlib
import os
import re
import time
from pathlib import Path

TICK = 1 / os.sysconf("SC_CLK_TCK")
# Longer than a refresh, so that a frame which is still to come is not missed.
QUIET_SECONDS = 0.02


def stat_fields(pid):
    """Those of /proc/PID/stat that follow the name, from the state on."""
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def members(desktop):
    """Orphans are known by their session or their environment, as a browser may overwrite the latter."""
    server = desktop.server
    sessions = {process.pid for process in (server.process, *server.programs)}
    mark = f"XDG_RUNTIME_DIR={server.directory}\0".encode()
    found, parents = set(), {}
    for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
        with contextlib.suppress(OSError):
            _, parent, _, session, *_ = stat_fields(pid)
            parents[pid] = int(parent)
            if int(session) in sessions or mark in Path(f"/proc/{pid}/environ").read_bytes():
                found.add(pid)
    while children := {pid for pid, parent in parents.items() if parent in found} - found:
        found |= children
    return found - desktop.drivers


def each(read, pids):
    """What `read` gives for the processes that are still there."""
    values = {}
    for pid in pids:
        with contextlib.suppress(OSError):
            values[pid] = read(pid)
    return values


def own_seconds(pid):
    """Of all its threads, ended ones too. This is the clock of clock_getcpuclockid(3)."""
    return time.clock_gettime(~pid << 3 | 2)


def by_name(read, pids):
    totals = collections.Counter()
    for name, value in each(lambda pid: (Path(f"/proc/{pid}/comm").read_text().strip(), read(pid)), pids).values():
        totals[name] += value
    return totals


def cpu_seconds(pids):
    """By name, with the children that each has waited for."""
    return by_name(lambda pid: own_seconds(pid) + sum(map(int, stat_fields(pid)[13:15])) * TICK, pids)


def memory_mib(pids):
    """By name, the proportional set size, which counts a shared page once."""
    def kib(pid):
        return int(re.search(r"Pss:\s+(\d+)|$", Path(f"/proc/{pid}/smaps_rollup").read_text())[1] or 0)

    return by_name(lambda pid: kib(pid) / 1024, pids)


def wait_until_quiet(pids, at_least, at_most, spell=QUIET_SECONDS, load=0.1):
    """Waits until the processes have used under `load` of a core for `spell` seconds."""
    def spent():
        return sum(each(own_seconds, pids).values())

    deadline = time.monotonic() + at_most
    time.sleep(max(at_least - spell, 0))
    while time.monotonic() < deadline:
        before = spent()
        time.sleep(spell)
        if spent() - before < spell * load:
            return
