"""Fixtures for the end-to-end tests. Each test gets compositors of its own."""

import contextlib

import pytest

pytest.register_assert_rewrite("harness")

from harness import Fovea  # noqa: E402


@pytest.fixture
def start():
    """Starts fovea with the arguments of harness.Fovea, and checks afterwards that it ends well."""
    with contextlib.ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(Fovea(*arguments, **options))


@pytest.fixture
def desktop(start):
    """A plain black desktop of 800×600."""
    return start()
