"""Trains the shipped face model again from Debian's pictures, times that, and compares the result.

usage: ./dev bench webcam-model [--write]
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

sys.dont_write_bytecode = True
import webcam_data as data  # noqa: E402

SHIPPED = Path(__file__).resolve().parents[2] / "tools/detector/face.model"


def train(build, directory):
    faces, scenery, model = directory / "faces", directory / "scenery", directory / "face.model"
    faces.mkdir()
    scenery.mkdir()
    for number, face in enumerate(data.patches()[0]):
        Image.fromarray(face).save(faces / f"{number:02}.png")
    for path in data.TRAINING_SCENERY:
        (scenery / path.name).symlink_to(path.resolve(strict=True))
    start = time.monotonic()
    subprocess.run([build / "tools/fovea-train/fovea-train", "--output", model, faces, scenery], check=True)
    print(f"Trained in {time.monotonic() - start:.1f} s on one core.")
    return model.read_bytes()


def main(build, *options):
    if options not in [(), ("--write",)]:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as directory:
        model = train(Path(build), Path(directory))
    if model == SHIPPED.read_bytes():
        print("The result is the shipped model, byte for byte.")
    elif options:
        SHIPPED.write_bytes(model)
        print(f"Wrote {SHIPPED}.")
    else:
        sys.exit("The result differs from the shipped model; --write replaces that.")


main(*sys.argv[1:])
