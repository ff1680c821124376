import pytest
from harness import RED


@pytest.fixture
def framed(desktop):
    """A red window of 300×200 with the desktop's frame, and where it opened."""
    window = desktop.window(RED, (300, 200), decorated=True)
    return window, desktop.wait_for(RED)
