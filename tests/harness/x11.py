"""X11 windows, from tests/clients/x11_windows.c."""

import pytest

from .compositor import BUILD
from .waiting import wait_until


def skip_without_x11(desktop):
    if "X11 programs will not run" in desktop.log:
        pytest.skip("/tmp/.X11-unix belongs to another user")


class X11Windows:
    def __init__(self, desktop, count):
        self.path = desktop.directory / "x11-windows"
        self.path.touch()
        desktop.ctl("set", f"autostart.x11=exec '{BUILD}/tests/clients/x11-windows' {count} >>'{self.path}'")
        wait_until(self.path.read_text, "the windows to open")

    @staticmethod
    def color(number):
        return 0, 255, number

    def clicked(self):
        """The numbers of the windows that got each click so far."""
        return [int(line) for line in self.path.read_text().split()[1:]]
