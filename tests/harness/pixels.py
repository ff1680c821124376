"""Questions about screenshots, which are arrays of rows × columns × RGB."""

from typing import NamedTuple

import numpy as np

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self):
        return self.x + self.width

    @property
    def bottom(self):
        return self.y + self.height

    @property
    def centre(self):
        return self.x + self.width // 2, self.y + self.height // 2

    def moved(self, dx, dy):
        return self._replace(x=self.x + dx, y=self.y + dy)


def matches(image, color):
    return (image[..., 0] == color[0]) & (image[..., 1] == color[1]) & (image[..., 2] == color[2])


def count(image, color):
    return int(matches(image, color).sum())


def bounds(mask):
    """The smallest box around the true pixels, or None."""
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    if not rows.size:
        return None
    x, y = int(columns[0]), int(rows[0])
    return Box(x, y, int(columns[-1]) + 1 - x, int(rows[-1]) + 1 - y)


def find(image, color):
    """The smallest box around all pixels of exactly this colour, or None."""
    return bounds(matches(image, color))
