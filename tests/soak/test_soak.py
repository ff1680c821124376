"""Two rounds of the soak. `./dev bench soak` runs it for twenty minutes."""

from harness import wait_until
from soak import Soak, soaked_desktop
from usage import usage

SPARE_FRAME_BUFFERS = 3  # an output makes them when it first needs them


def test_the_desktop_lives_through_every_action_and_gives_back_its_descriptors():
    with soaked_desktop(gpus="off") as desktop:
        soak = Soak(desktop, seed=1)
        before = soak.round(0, extra_steps=0)
        soak.round(1, extra_steps=10)
        assert 0 < soak.heap_mib() < 64
        wait_until(lambda: usage(desktop.process.pid).descriptors <= before.descriptors + SPARE_FRAME_BUFFERS)
