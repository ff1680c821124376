import re
import time
from pathlib import Path

from .waiting import wait_until


def wake_ups(pid):
    """How often any thread of the process has gone to sleep or been put off its CPU."""
    texts = (path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/status"))
    return sum(int(count) for text in texts for count in re.findall(r"ctxt_switches:\s+(\d+)", text))


def wait_until_idle(compositor, quiet=0.5):
    """Waits for a spell of `quiet` seconds in which the compositor does not run at all."""
    def is_quiet():
        before = wake_ups(compositor.process.pid)
        time.sleep(quiet)
        return wake_ups(compositor.process.pid) == before

    wait_until(is_quiet, "the compositor to fall idle")
