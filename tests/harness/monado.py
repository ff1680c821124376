"""Monado's OpenXR service with its simulated headset, in a compositor's private directory."""

import shutil
import subprocess
from pathlib import Path

import pytest

from .waiting import wait_until

MANIFEST = Path("/usr/share/openxr/1/openxr_monado.json")

needs_monado = pytest.mark.skipif(
    not (shutil.which("monado-service") and MANIFEST.exists()), reason="needs Monado"
)


def start_monado(compositor, picture=False):
    """Starts the service, which ends with `compositor`. Returns its process and clients' environment.

    The simulated head wobbles around (0, 1.6, 0) and has no eye tracker. With `picture`, both
    eyes show in a window of `compositor`.
    """
    log = compositor.directory / "monado.log"
    with open(log, "w") as output:
        service = compositor.spawn("monado-service", stdout=output, stderr=subprocess.STDOUT, env={
            "SIMULATED_ENABLE": "1",
            "XRT_NO_STDIN": "1",
            "XRT_COMPOSITOR_FORCE_WAYLAND" if picture else "XRT_COMPOSITOR_NULL": "1",
        })
    socket = compositor.directory / "monado_comp_ipc"

    def listening():
        assert service.poll() is None, f"Monado has ended:\n{log.read_text()}"
        # The file exists a moment before it listens, which the flag 00010000 shows.
        sockets = (line.split() for line in Path("/proc/net/unix").read_text().splitlines())
        return any(fields[3] == "00010000" and fields[-1] == str(socket) for fields in sockets)

    wait_until(listening, "Monado's socket")
    return service, {"XR_RUNTIME_JSON": str(MANIFEST), "XDG_RUNTIME_DIR": str(compositor.directory)}
