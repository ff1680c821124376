"""Which of Debian's pictures train the shipped face model, and which are held out to judge it."""

from pathlib import Path

import numpy as np
from PIL import Image

SKIMAGE = Path("/usr/lib/python3/dist-packages/skimage/data")
WALLPAPERS = Path("/usr/share/backgrounds")
OPENCV_PAGES = Path("/usr/share/doc/opencv-doc/opencv4/html")
OPENCV_EXAMPLES = Path("/usr/share/doc/opencv-doc/examples")

# lfw_subset.npy has 100 faces and then 100 other patches. The rest of it is held out.
TRAINING_FACES = 60

TRAINING_SCENERY = [SKIMAGE / name for name in """
    brick.png chelsea.png clock_motion.png coffee.png coins.png grass.png gravel.png hubble_deep_field.jpg
    ihc.png moon.png motorcycle_left.png page.png rocket.jpg text.png
""".split()] + [WALLPAPERS / f"{name}.jpg" for name in """
    Bridge_by_Sander_Klootwijk Dragonfly_by_Bolly Picture_0B_by_freespace Picture_1A_by_freespace
    Wine_by_Jakkub_Mede aitzgorri_by_Aitzol_Berasategi analogpattern_by_Peter_Nerlich free_by_Peter_Nerlich
    friends_by_Aitzol_Berasategi greentock_by_Peter_Nerlich life_by_Aitzol_Berasategi
    picosdeeuropa_by_Aitzol_Berasategi seeding_by_Clements_Engelhardt sunset_by_Aitzol_Berasategi
    umang_by_Abhishek_Mudgal
""".split()]

# Model-labelled: the part of the file to use, and in that part the face's centre and size, from forehead to chin.
HELD_OUT_PORTRAITS = [
    (SKIMAGE / "astronaut.png", (0, 0, 512, 384), (224, 120, 105)),
    (OPENCV_PAGES / "05.jpg", (0, 0, 512, 512), (273, 265, 300)),
    (OPENCV_PAGES / "06.jpg", (0, 0, 512, 512), (282, 230, 400)),
    (OPENCV_PAGES / "12.jpg", (0, 0, 512, 512), (299, 205, 300)),
    (OPENCV_PAGES / "227943776_1.jpg", None, (220, 195, 170)),
    (OPENCV_PAGES / "230501201_1.jpg", None, (331, 426, 340)),
    (OPENCV_PAGES / "Cascade_Classifier_Tutorial_Result_Haar.jpg", None, (261, 280, 230)),
    (OPENCV_PAGES / "Cascade_Classifier_Tutorial_Result_LBP.jpg", None, (460, 339, 220)),
    (OPENCV_PAGES / "example.jpg", (0, 0, 380, 580), (184, 338, 320)),
    (OPENCV_PAGES / "meanshift_face.gif", None, (93, 71, 72)),
]

HELD_OUT_SCENERY = [OPENCV_EXAMPLES / "data" / name for name in """
    aero1.jpg aero3.jpg aloeL.jpg apple.jpg blox.jpg board.jpg box_in_scene.png building.jpg butterfly.jpg
    ela_original.jpg fruits.jpg home.jpg left.jpg leuvenA.jpg licenseplate_motion.jpg orange.jpg
    rubberwhale1.png smarties.png squirrel_cls.jpg starry_night.jpg stuff.jpg sudoku.png
""".split()] + [OPENCV_EXAMPLES / f"text/scenetext0{number}.jpg" for number in range(2, 7)]


def patches():
    """The training faces, the held-out faces and the held-out other patches, each 25×25."""
    every = (np.load(SKIMAGE / "lfw_subset.npy") * 255).round().astype(np.uint8)
    return every[:TRAINING_FACES], every[TRAINING_FACES:100], every[100:]


def frame(path, part=None):
    """The picture in grey, scaled to fit 640×480, and the scale."""
    picture = Image.open(path).convert("L").crop(part)
    scale = min(640 / picture.width, 480 / picture.height)
    return np.array(picture.resize([round(side * scale) for side in picture.size], Image.BICUBIC)), scale
