"""The bytes that a VNC viewer receives while mpv plays video full screen, with and without foveation."""

import os
import sys
import time
from pathlib import Path

os.environ["FOVEA_BUILD"] = sys.argv[1]
sys.path.insert(0, str(Path(__file__).parents[1]))

from harness import Fovea, wait_until  # noqa: E402
from harness.vnc import TIGHT, ZRLE, Viewer  # noqa: E402

SIZE, RATE, SECONDS = "1280x720", 10, 4
JPEG_QUALITY_6 = -26
ENCODINGS = {"Tight JPEG": (TIGHT, JPEG_QUALITY_6), "ZRLE": (ZRLE,)}
# FFmpeg makes both, so the benchmark needs no film. The rate is one that two cores keep up with.
VIDEOS = {
    "zooming fractal": f"mandelbrot=size={SIZE}:rate={RATE}:maxiter=64:start_scale=0.2:end_scale=0.05",
    "test card with grain": f"testsrc2=size={SIZE}:rate={RATE},noise=alls=12:allf=t",
}


def measure(video, encodings, mode):
    """kB for each update, and updates a second."""
    with Fovea(SIZE, {"foveation.mode": mode}) as desktop:
        desktop.spawn("mpv", "--no-config", "--really-quiet", "--vo=wlshm", "--fullscreen",
                      "--no-input-cursor", "--osc=no", f"av://lavfi:{video}")
        wait_until(lambda: desktop.screenshot().any(axis=2).mean() > 0.3, "the video")
        viewer = Viewer(desktop, encodings, ["--log-level=quiet"])
        for _ in range(3):
            viewer.update(incremental=True)
        began, received, updates = time.monotonic(), viewer.received, viewer.updates
        while (elapsed := time.monotonic() - began) < SECONDS:
            viewer.update(incremental=True)
        updates = viewer.updates - updates
        return (viewer.received - received) / updates / 1000, updates / elapsed


print(f"{SIZE} at {RATE} frames a second: kB an update (updates a second)")
print(f"{'video':22}{'encoding':12}{'off':>14}{'on':>14}{'change':>8}")
for title, source in VIDEOS.items():
    for name, chosen in ENCODINGS.items():
        off, on = (measure(source, chosen, mode) for mode in ("off", "on"))
        cells = "".join(f"{size:7.0f} ({rate:4.1f})" for size, rate in (off, on))
        print(f"{title:22}{name:12}{cells}{on[0] / off[0] - 1:+8.0%}", flush=True)
