"""Monado's OpenXR service with its simulated headset, in a private runtime directory."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from .compositor import end, private_environment
from .waiting import wait_until

MANIFEST = Path("/usr/share/openxr/1/openxr_monado.json")

needs_monado = pytest.mark.skipif(
    not (shutil.which("monado-service") and MANIFEST.exists()), reason="needs Monado"
)


class Monado:
    """The service, as a context manager. `env` is what its clients add to their environment.

    The head wobbles around (0, 1.6, 0) and has no eye tracker. Given a compositor as `window_in`,
    both eyes show in a window there. Clients look for the service in XDG_RUNTIME_DIR, so for one
    that also needs a compositor, pass that compositor's `directory`.
    """

    def __init__(self, directory=None, window_in=None, env=None):
        self.private = Path(tempfile.mkdtemp(prefix="monado-"))
        self.directory = directory or self.private
        self.env = {"XR_RUNTIME_JSON": str(MANIFEST), "XDG_RUNTIME_DIR": str(self.directory)}
        display = {"XRT_COMPOSITOR_NULL": "1"} if window_in is None else {
            "XRT_COMPOSITOR_FORCE_WAYLAND": "1",
            "WAYLAND_DISPLAY": str(window_in.directory / window_in.env["WAYLAND_DISPLAY"]),
        }
        simulated = {"SIMULATED_ENABLE": "1", "XRT_NO_STDIN": "1"}
        with open(self.private / "log", "w") as log:
            self.process = subprocess.Popen(
                ["monado-service"], stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                env=private_environment(self.private) | self.env | simulated | display | (env or {}),
                start_new_session=True,
            )

    def listens(self):
        assert self.process.poll() is None, f"Monado has ended:\n{(self.private / 'log').read_text()}"
        # The file exists a moment before it listens, which this flag shows.
        sockets = (line.split() for line in Path("/proc/net/unix").read_text().splitlines())
        path = str(self.directory / "monado_comp_ipc")
        return any(fields[3] == "00010000" and fields[-1] == path for fields in sockets)

    def __enter__(self):
        try:
            wait_until(self.listens, "Monado's socket")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.kill()
        end(self.process)
        shutil.rmtree(self.private, ignore_errors=True)
