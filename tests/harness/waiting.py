import os
import time

# Long enough for a loaded machine under sanitizers; only a failing test waits it out.
TIMEOUT = int(os.environ.get("FOVEA_TEST_TIMEOUT", 30))


def wait_until(condition, what=None, timeout=TIMEOUT):
    """Polls until `condition()` is true, and returns its value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what or condition}"
        time.sleep(0.01)
    return value


def wait_equal(get, expected, timeout=TIMEOUT):
    deadline = time.monotonic() + timeout
    while (value := get()) != expected:
        assert time.monotonic() < deadline, f"still {value!r}, not {expected!r}"
        time.sleep(0.01)
