"""The three examples, and the star again against an installed softgl."""

import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from harness import BLACK, BUILD, count, find, wait_until
from PIL import Image

EXAMPLES = BUILD / "examples/softgl"
SOURCES = Path(__file__).parents[2] / "examples/softgl"
BUNNY = "/usr/share/glmark2/models/bunny.obj"
BACKDROP = (26, 31, 41)


def run(*command, status=0, **options):
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True, timeout=300, **options)
    assert result.returncode == status, result.stderr
    return result


def picture(program, tmp_path, *arguments, **options):
    path = tmp_path / "picture.png"
    run(program, *arguments, path, **options)
    return np.asarray(Image.open(path).convert("RGB")).astype(int)


def test_the_star_has_its_colours(tmp_path):
    image = picture(EXAMPLES / "star", tmp_path)
    assert image.shape == (512, 512, 3) and 0.6 < count(image, BLACK) / 512**2 < 0.85
    for tip in (255, 255, 255), (255, 128, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), (0, 255, 255), (255, 0, 255):
        assert np.abs(image - tip).max(axis=2).min() < 30, tip


def test_the_star_names_what_it_cannot_write(tmp_path):
    assert "No such file" in run(EXAMPLES / "star", tmp_path / "missing/star.png", status=1).stderr


@pytest.mark.skipif("-fsanitize" in (BUILD / "compile_commands.json").read_text(), reason="needs a plain library")
def test_the_star_builds_against_the_installed_package(tmp_path):
    root = tmp_path / "root"
    run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", root)
    libraries = next(root.rglob("softgl.pc")).parents[1]
    prefix = next(root.rglob("include/softgl")).parents[1]
    flags = run("pkg-config", f"--define-variable=prefix={prefix}", "--cflags", "--libs",
                libraries / "pkgconfig/softgl.pc").stdout.split()
    # A real libGLESv2 comes first, and would take any name that the two shared.
    run("cc", "-O2", "-Wall", "-Werror", "-march=native", SOURCES / "star.c", SOURCES / "screen.c", "-o", tmp_path / "star",
        "-Wl,--no-as-needed", "-lGLESv2", *flags, "-lpng", "-lm")
    installed = picture(tmp_path / "star", tmp_path, env=os.environ | {"LD_LIBRARY_PATH": str(libraries)})
    assert (np.abs(installed - picture(EXAMPLES / "star", tmp_path)) > 2).mean() < 0.001
    needed = re.findall(r"NEEDED.*\[(.*?)[.-]", run("readelf", "-d", libraries / "libsoftgl.so").stdout)
    assert set(needed) <= {"libc", "libm", "ld"}


def test_foveation_keeps_the_inset_sharp(tmp_path):
    def draw(*switches):
        return picture(EXAMPLES / "stereo", tmp_path, "--side", 128, "--frames", 1, "--octaves", 8, *switches)

    regular, foveated = draw("--regular"), draw()
    y, x = np.mgrid[:128, :256]
    radius = np.hypot(x % 128 - 63.5, y - 63.5)
    error = np.abs(regular - foveated).max(axis=2)
    assert np.abs(regular[:, :128] - regular[:, 128:]).mean() > 1, "the eyes see the same"
    assert (np.abs(draw("--multiview") - regular) > 1).mean() < 0.001
    assert (error[radius < 31] > 2).mean() < 0.01 and 1 < error[radius > 33].mean() < 15
    assert np.array_equal(draw("--no-stencil"), foveated)
    tinted = (draw("--red", "--ratio", 0.25) != draw("--ratio", 0.25)).any(axis=2)
    assert np.array_equal(tinted, radius < 16)
    assert 0 < (draw("--multisample") != foveated).mean() < 0.2


def test_stereo_prints_its_rate_and_refuses_bad_switches():
    assert re.search(r"^\d+\.\d frames a second$", run(EXAMPLES / "stereo", "--side", 16, "--frames", 2).stdout, re.M)
    assert "from 0.1 to 1" in run(EXAMPLES / "stereo", "--ratio", "half", status=2).stderr


def shown(desktop):
    """The model's pixels in the viewer's window, or None."""
    image = desktop.screenshot()
    box = find(image, BACKDROP)
    return box and image[box.y:box.bottom, box.x:box.right, 0] > BACKDROP[0] + 5


def until(desktop, condition):
    return wait_until(lambda: (mask := shown(desktop)) is not None and condition(mask) and [mask])[0]


def test_the_viewer_shows_the_bunny_turns_it_and_closes(desktop):
    viewer = desktop.spawn(EXAMPLES / "viewer", BUNNY)
    first = until(desktop, lambda mask: mask.shape == (480, 640))
    ears = np.flatnonzero(first[:150].any(axis=0))
    assert 0.15 < first.mean() < 0.3 and ears.mean() < 320
    desktop.pointer.drag(find(desktop.screenshot(), BACKDROP).centre, 314, 0)
    until(desktop, lambda mask: np.flatnonzero(mask[:150].any(axis=0)).mean() > 330)
    desktop.keyboard.press("Super+q")
    assert viewer.wait(60) == 0


def test_the_viewer_reads_files_as_they_are_saved(desktop, tmp_path):
    path = tmp_path / "square.obj"
    path.write_bytes(b"\xef\xbb\xbfv 0 0 0\r\n\r\n  V\t9 0 0 # a corner\r\nv 9 9 0 1\r\nvt 0 0\r\nv 0 9 0\r\nf 1/1 2//1 -2/1/1 -1")
    desktop.spawn(EXAMPLES / "viewer", path)
    mask = until(desktop, lambda mask: mask.any())
    assert mask.sum() == mask.any(axis=0).sum() * mask.any(axis=1).sum() > 300**2


@pytest.mark.parametrize("text, cause", [
    ("v 0 0 0\nv 1 0\n", ":2: a vertex needs three"),
    ("v 0 0 nan\n", ":1: a vertex needs three"),
    ("v 0 0 0\nf 1 1 2\n", ":2: a face names a vertex"),
    ("v 0 0 0\nf 1 1 -2\n", ":2: a face names a vertex"),
    ("v 0 0 0\nf 1 1\n", ":2: a face needs three"),
    ("", "no faces"),
])
def test_the_viewer_names_what_is_wrong(tmp_path, text, cause):
    (tmp_path / "bad.obj").write_text(text)
    assert cause in run(EXAMPLES / "viewer", tmp_path / "bad.obj", status=1).stderr
