"""A window that others cover is out of the scene, and must be back as soon as any of it shows."""

import random

import numpy as np
import pytest
from harness import BLUE, GREEN, NEW, RED, Box, Popup, Surface, Window, wait_equal
from harness.surfaces import buffer

BELOW, ABOVE = Box(350, 260, 100, 80), Box(200, 150, 400, 300)


@pytest.fixture
def pair(desktop):
    """A red window, and a larger green one that hides it."""
    below = desktop.window(RED, (100, 80))
    desktop.expect(RED, BELOW)
    above = desktop.window(GREEN, (400, 300))
    desktop.expect(GREEN, ABOVE)
    desktop.expect(RED, None)
    return below, above


def add_subsurface(parent, paint, size, at):
    child = Surface(parent.client, paint, size)
    child.role = parent.client.bind("wl_subcompositor").get_subsurface(NEW, child.surface, parent.surface)
    child.role.set_position(*at)
    child.role.set_desync()
    child.draw()
    parent.surface.commit()
    return child


def fade(window):
    window.client.bind("wp_alpha_modifier_v1").get_surface(NEW, window.surface).set_multiplier(0)
    window.surface.commit()


@pytest.mark.parametrize("uncover", [
    Window.close,
    fade,
    lambda window: window.client.kill(),
    lambda window: window.toplevel.set_minimized(),
    lambda window: window.draw((0, 0, 0, 0)),
    lambda window: window.show(buffer(window.client, GREEN, 9, 9)),
])
def test_a_covered_window_returns_with_what_it_drew_meanwhile(desktop, pair, uncover):
    below, above = pair
    below.draw(BLUE)
    below.client.sync()
    uncover(above)
    desktop.expect(BLUE, BELOW)


@pytest.mark.parametrize("reach_out", [
    lambda window: window.show(buffer(window.client, BLUE, 300, 9)),
    lambda window: add_subsurface(window, BLUE, (9, 9), (260, 0)),
    lambda window: add_subsurface(add_subsurface(window, RED, (9, 9), (0, 0)), BLUE, (9, 9), (260, 0)),
    lambda window: Popup(window, BLUE, (300, 9), (0, 0)),
])
def test_a_covered_window_shows_where_it_reaches_out(desktop, pair, reach_out):
    reach_out(pair[0])
    assert desktop.wait_for(BLUE).x >= ABOVE.right


@pytest.mark.parametrize("cover, remove", [
    (lambda window: add_subsurface(window, GREEN, (400, 300), (0, 0)), lambda child: child.role.destroy()),
    (lambda window: Popup(window, GREEN, (400, 300), (0, 0)), lambda popup: popup.popup.destroy()),
])
def test_a_window_returns_when_a_part_of_another_goes(desktop, pair, cover, remove):
    pair[1].draw((0, 0, 0, 0))
    desktop.expect(RED, BELOW)
    part = cover(pair[1])
    desktop.expect(RED, None)
    remove(part)
    desktop.expect(RED, BELOW)


def test_a_covered_window_gets_the_clicks_that_pass_through_its_cover(desktop, pair):
    below, above = pair
    above.surface.set_input_region(above.client.bind("wl_compositor").create_region(NEW))
    above.surface.commit()
    above.client.sync()
    desktop.pointer.click(BELOW.x, BELOW.bottom - 1)
    below.wait_state("activated")
    desktop.wait_for(RED)


def test_a_burst_of_commits_ends_in_the_last_picture(desktop):
    window = desktop.window(RED, (400, 300))
    child = add_subsurface(window, BLUE, (9, 9), (0, 0))
    window.client.write("\n".join(
        f"{child.role.handle} set_position {x} 5\n{window.surface.handle} commit" for x in range(300)))
    desktop.expect(BLUE, Box(ABOVE.x + 299, ABOVE.y + 5, 9, 9))
    window.animate([GREEN])
    window.wait_frames(2)


def test_random_stacks_look_as_if_painted_from_the_back(desktop):
    pick, client = random.Random(1), desktop.connect()
    stack, boxes = [], {}

    def painted():
        picture = np.zeros((600, 800, 3), np.uint8)
        for window in stack:
            box = boxes[window]
            picture[box.y:box.bottom, box.x:box.right] = window.paint
        return picture

    for number in range(1, 61):
        if len(stack) < 3 or pick.random() < 0.4:
            stack.append(Window(client, (number, 200, 0), (pick.choice([40, 150, 300]), pick.choice([40, 150]))))
            boxes[stack[-1]] = desktop.wait_for(stack[-1].paint)
        elif pick.random() < 0.3:
            stack.pop(pick.randrange(len(stack))).close()
        else:
            box, x, y = boxes[stack[-1]], pick.randrange(100, 250, 50), pick.randrange(100, 250, 50)
            with desktop.keyboard.holding("Super"):
                desktop.pointer.drag(box.centre, x - box.x, y - box.y)
            boxes[stack[-1]] = box._replace(x=x, y=y)
            desktop.pointer.move(799, 599)
        wait_equal(lambda: int((desktop.screenshot() != painted())[:550, :750].sum()), 0)
