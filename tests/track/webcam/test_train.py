"""fovea-train, and the built-in model through it."""

import os
import pty
import subprocess

import numpy as np
import pytest
from harness import BUILD
from harness.waiting import TIMEOUT
from harness.webcam import cluttered_room, sample_head
from PIL import ExifTags, Image, ImageOps

FOVEA_TRAIN = BUILD / "tools/fovea-train/fovea-train"
HEAD, ROOM = sample_head(), cluttered_room()

pytestmark = pytest.mark.skipif(not FOVEA_TRAIN.exists(), reason="needs gdk-pixbuf")


def run(*arguments, status=0, stderr=subprocess.PIPE):
    result = subprocess.run([FOVEA_TRAIN, *map(str, arguments)], stdout=subprocess.PIPE, stderr=stderr, text=True,
                            timeout=10 * TIMEOUT)
    assert result.returncode == status, result.stderr
    return result


def find(path, picture, *options, **saving):
    """The x, y and side of each face."""
    picture.save(path, **saving)
    return [tuple(map(float, line.split("\t")[:3])) for line in run("--find", path, *options).stdout.splitlines()]


def near(x, y, side):
    return [pytest.approx((x, y, side), abs=side * 0.15)]


def folder(path, pictures):
    path.mkdir()
    for number, picture in enumerate(pictures):
        picture.save(path / f"{number}.png")
    return path


@pytest.mark.parametrize("x, y, side, turn", [
    (40, 45, 64, 0), (590, 430, 90, 0), (200, 300, 130, 12), (400, 200, 190, -12), (320, 240, 400, 0)])
def test_the_built_in_model_finds_a_face_anywhere(tmp_path, x, y, side, turn):
    assert find(tmp_path / "a.png", HEAD.before(ROOM, x, y, side, turn)) == near(x, y, side)


def test_a_photograph_is_turned_upright_by_its_tag(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    stored = HEAD.before(ROOM, 200, 300, 150).transpose(Image.ROTATE_90).convert("RGB")
    assert find(tmp_path / "Ä b.JPG", stored, exif=exif) == near(200, 300, 150)


def test_it_learns_what_the_built_in_model_cannot_see(tmp_path):
    """An upside-down face, so that the result can only have come from the training."""
    crops = [ImageOps.flip(HEAD.before(cluttered_room(seed), 40, 40, 80).crop((0, 0, 80, 80))) for seed in (1, 2)]
    folders = folder(tmp_path / "faces", crops), folder(tmp_path / "scenery", [cluttered_room(3)])
    (tmp_path / "faces/notes.txt").write_text("not a picture")
    assert "notes.txt: skipped" in run("--generations", 1, "-o", tmp_path / "model", *folders).stderr
    picture = ImageOps.flip(HEAD.before(ROOM, 400, 300, 140))
    assert find(tmp_path / "a.png", picture) == []
    assert find(tmp_path / "a.png", picture, "--model", tmp_path / "model") == near(400, 180, 140)


def test_whole_photographs_and_a_seed_give_one_model(tmp_path):
    photos = [HEAD.before(ROOM, 200, 240, 150), HEAD.before(ROOM, 400, 200, 200, 10), ROOM]
    arguments = ["--photos", "--generations", 1, folder(tmp_path / "me", photos),
                 folder(tmp_path / "room", [ROOM.reduce(2)]), "--output"]
    log = run(*arguments, tmp_path / "first").stderr
    assert "2.png: skipped, since no face" in log and "from 2 faces" in log and "100%" in log
    screen, terminal = pty.openpty()
    run(*arguments, tmp_path / "again", stderr=terminal)
    shown = b""
    while b"100%" not in shown:
        shown += os.read(screen, 4096)
    assert shown.count(b"\r[#") == 6
    run(*arguments, tmp_path / "other", "--seed", 2)
    first, again, other = ((tmp_path / name).read_bytes() for name in ("first", "again", "other"))
    assert len(first) == 1002 and first == again != other
    picture = HEAD.before(ROOM, 300, 300, 110, -8)
    assert find(tmp_path / "a.png", picture, "--model", tmp_path / "first") == near(300, 300, 110)


def test_mistakes_are_named_and_the_old_model_is_kept(tmp_path):
    good, empty = folder(tmp_path / "good", [ROOM]), folder(tmp_path / "empty", [])
    tiny = folder(tmp_path / "tiny", [Image.fromarray(np.zeros((5, 30), np.uint8))])
    broken = folder(tmp_path / "broken", [ROOM])
    os.truncate(broken / "0.png", 2000)
    model = tmp_path / "model"
    model.write_text("old")
    for arguments, status, message in [
        ([good], 2, "expected --output FILE FACES SCENERY"),
        ([good, good, "--generations", 0], 2, "from 1 to"),
        ([good, good, "--seed", "x"], 2, "--seed"),
        ([good, tmp_path / "missing"], 1, "No such file"),
        ([empty, good], 1, "no pictures"),
        ([tiny, good], 1, "too small"),
        ([broken, good], 1, "broken/0.png"),
        ([good, good, "--photos"], 1, "no face in any photograph"),
    ]:
        assert message in run("-o", model, *arguments, status=status).stderr
    assert model.read_text() == "old"
    assert "cannot write" in run("-o", tmp_path / "missing/model", good, good, status=1).stderr
