"""Makes what a camera would see: a photograph's head in front of a cluttered room."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

SIZE = 640, 480


class Head:
    """Cut from a photograph, given the face's centre and its size from forehead to chin."""

    def __init__(self, path, x, y, side):
        self.photo, self.x, self.y, self.side = Image.open(path).convert("L"), x, y, side
        mask = Image.new("L", self.photo.size)
        ImageDraw.Draw(mask).ellipse((x - 0.6 * side, y - 0.8 * side, x + 0.6 * side, y + 0.7 * side), 255)
        self.mask = mask.filter(ImageFilter.GaussianBlur(side / 40))

    def before(self, room, x, y, side, turn=0):
        """A copy of `room` with the face at x, y, and turned clockwise by so many degrees."""
        scale = self.side / side
        cosine, sine = scale * np.cos(np.radians(turn)), scale * np.sin(np.radians(turn))
        matrix = cosine, sine, self.x - cosine * x - sine * y, -sine, cosine, self.y + sine * x - cosine * y
        photo, mask = (part.transform(room.size, Image.AFFINE, matrix, Image.BILINEAR)
                       for part in (self.photo, self.mask))
        return Image.composite(photo, room, mask)


def sample_head():
    """A portrait that the model was not trained on."""
    return Head("/usr/share/matplotlib/mpl-data/sample_data/grace_hopper.jpg", 272, 224, 225)


def cluttered_room(seed=0):
    random = np.random.default_rng(seed)
    textures = [Image.open(path).convert("L").resize((200, 200))
                for path in sorted(Path("/usr/share/glmark2/textures").glob("*.png")) if "caustics" not in path.name]
    room = Image.new("L", SIZE, 120)
    for _ in range(90):
        width, height = random.integers(30, 200, 2)
        corner = [int(random.integers(-50, side)) for side in SIZE]
        room.paste(textures[random.integers(len(textures))].crop((0, 0, width, height)), corner)
    return room


def y4m_header(size=SIZE, layout="mono", rate=30):
    return f"YUV4MPEG2 W{size[0]} H{size[1]} F{rate}:1 Ip A1:1 C{layout}\n".encode()


NOISE = np.random.default_rng(0).normal(0, 3, 1 << 20).round().astype(np.int16)


def y4m_frame(picture, number=0):
    """The luma, with a sensor's noise that differs with the number."""
    grey = np.asarray(picture).ravel()
    start = number * 7919 % (NOISE.size - grey.size)
    return b"FRAME\n" + (grey + NOISE[start:start + grey.size]).clip(0, 255).astype(np.uint8).tobytes()
