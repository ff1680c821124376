"""Firefox shares the screen through xdg-desktop-portal-wlr and PipeWire, with no GPU."""

import shutil
from pathlib import Path

import pytest
from harness import BLUE, GREEN, RED, Layer, wait_until
from harness.firefox import firefox_command
from PIL import Image

PORTALS = Path(__file__).parents[2] / "data/session/fovea-portals.conf"
# The shared screen shows at half its size, with its corner in the middle of the real one.
PAGE = """<!doctype html><body style="background: #00f; color: #fff; font: 24px sans-serif">
<p style="margin-left: 220px">Press a key to share the screen.</p>
<video autoplay muted style="position: fixed; left: 50%; top: 50%; width: 50%; height: 50%"></video>
<script>
onkeydown = () => navigator.mediaDevices.getDisplayMedia().then(stream => {
    document.querySelector("video").srcObject = stream;
    return "Sharing " + stream.getVideoTracks()[0].label;
}, String).then(text => document.querySelector("p").textContent = text);
</script>
"""


def start_services(desktop):
    """A session bus, which starts the portals when they are called, and PipeWire."""
    home = desktop.directory
    (home / "config/xdg-desktop-portal").mkdir()
    shutil.copy(PORTALS, home / "config/xdg-desktop-portal")
    (home / "config/xdg-desktop-portal-wlr").mkdir()
    (home / "config/xdg-desktop-portal-wlr/config").write_text("[screencast]\nchooser_type=none\n")
    desktop.env |= {"DBUS_SESSION_BUS_ADDRESS": f"unix:path={home}/bus", "XDG_CURRENT_DESKTOP": "fovea",
                    "XDG_SESSION_TYPE": "wayland", "GTK_A11Y": "none", "NO_AT_BRIDGE": "1"}
    desktop.spawn("dbus-daemon", "--session", "--address", desktop.env["DBUS_SESSION_BUS_ADDRESS"])
    wait_until((home / "bus").exists)
    desktop.spawn("pipewire")
    wait_until((home / "pipewire-0").exists)
    desktop.spawn("wireplumber", "--profile", "policy")


@pytest.mark.parametrize("anywhere", ["fovea", "sway"], indirect=True)
def test_firefox_shares_the_screen(anywhere, tmp_path):
    desktop = anywhere()
    start_services(desktop)
    keyboard, page = desktop.keyboard, tmp_path / "share.html"
    page.write_text(PAGE)
    desktop.spawn(*firefox_command(desktop.directory, {"media.navigator.permission.disabled": True}),
                  "--kiosk", page.as_uri())

    def shows(x, y, color):
        picture = desktop.screenshot()
        Image.fromarray(picture).save(tmp_path / "sharing.png", compress_level=1)
        return abs(picture[y, x].astype(int) - color).max() < 40

    wait_until(lambda: shows(1200, 5, BLUE) and shows(5, 715, BLUE), "the page", 120)
    marker = Layer(desktop.connect(), RED, (200, 200), Layer.OVERLAY, "top left")
    keyboard.press("a")
    # The portal's buffers go round several times.
    for color in [RED, GREEN] * 10:
        marker.draw(color)
        wait_until(lambda: shows(640 + 50, 360 + 50, color), f"{color} in the shared screen", 60)
        assert shows(640 + 500, 360 + 100, BLUE)
