import contextlib
import os
import subprocess

import numpy as np
import pytest
from harness import BUILD, FOVEA_RUN, Compositor

HEADLESS = {"WLR_BACKENDS": "headless", "WLR_HEADLESS_OUTPUTS": "1",
            "WLR_SCENE_DISABLE_DIRECT_SCANOUT": "1"}
COMMANDS = {
    "sway": ["sway", "--config", os.path.dirname(__file__) + "/sway.conf"],
    "labwc": ["labwc"],
    "cage": ["cage", "--", "sleep", "600"],
}


@pytest.fixture(scope="session")
def sanitizer():
    """What a program that is not ours needs in order to load a sanitized plugin."""
    needed = subprocess.check_output(["ldd", BUILD / "plugin/libfovea-preload.so"], text=True).split()
    runtimes = [word for word in needed if word.startswith("/") and "libasan" in word]
    return {"LD_PRELOAD": runtimes[0], "ASAN_OPTIONS": "detect_leaks=0"} if runtimes else {}


@pytest.fixture
def foreign(sanitizer):
    """Starts a stock compositor, of 1280×720, under fovea-run with these options."""
    with contextlib.ExitStack() as stack:

        def start(name, *options, command=None, config=None, env=None):
            desktop = Compositor(
                [FOVEA_RUN, *options, *(command or COMMANDS[name])],
                config, HEADLESS | sanitizer | (env or {}), statuses=(0, -15, 128 + 15),
            )
            stack.enter_context(desktop)
            if name == "cage":  # which waits for its child, and ends with its status
                stack.callback(os.killpg, desktop.process.pid, 15)
            return desktop

        yield start


@pytest.fixture(params=["fovea", *COMMANDS])
def anywhere(request, start, foreign):
    """Starts fovea, or one of the others under fovea-run, with these settings."""

    def begin(settings=None):
        if request.param == "fovea":
            return start("1280x720", settings)
        return foreign(request.param, *(f"--set={k}={v}" for k, v in (settings or {}).items()))

    return begin


@pytest.fixture
def noise():
    generator = np.random.default_rng(1)
    return lambda width, height: generator.integers(0, 256, (height, width, 3), np.uint8)
