import pytest
from harness import Fovea


@pytest.fixture
def desktop(start):
    """A small desktop that reports a tracker's gaze."""
    return start("640x480", {"privacy.report-gaze": True})


@pytest.fixture(scope="module")
def shared_desktop():
    with Fovea("64x48") as desktop:
        yield desktop
