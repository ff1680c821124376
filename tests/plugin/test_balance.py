"""The balancer, through real clients: shares, layouts, GPU workers and frames in the background."""

import subprocess

import numpy as np
import pytest
from harness import BLUE, FOVEACTL, GREEN, NEW, RED, Box, Layer, Surface, wait_equal, wait_until
from harness.compositor import has_feature
from harness.surfaces import buffer
from pictures import expect_picture

TWO_CORES = {"render.threads": 2, "foveation.mode": "off"}


def layout(body, channel="HEADLESS-1"):
    return f'compound {{ view_equalizer {{}} compound {{ channel "{channel}" {body} }} }}'


def only(*workers):
    return layout("load_equalizer {}" + "".join(f'compound {{ channel "{name}" }}' for name in workers))


def use_layout(desktop, text):
    path = desktop.config_path.with_name("my layout.eqc")
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return "set", f"balance.layout={path.name}"


def shares(desktop, output="HEADLESS-1"):
    return {name: share for name, share in desktop.stats()[output]["workers"].items() if share > 0}


def cover(desktop, paint, output=None):
    """A surface over the whole of the output HEADLESS-`output`, or of any."""
    client = desktop.connect()
    return Layer(client, paint, output=output and client.output(f"HEADLESS-{output}"))


def test_every_worker_serves_an_output(anywhere, noise):
    desktop = anywhere(TWO_CORES)
    desktop.window(noise, (1000, 600)).animate([noise, noise])
    wait_until(lambda: set(shares(desktop)) == {"cpu0", "cpu1"})


def test_a_layout_keeps_an_output_to_its_workers(anywhere, noise):
    desktop = anywhere(TWO_CORES)
    window = desktop.window(noise, (1000, 600))
    window.animate([noise, noise])
    for worker in "cpu1", "cpu0":
        desktop.ctl(*use_layout(desktop, only(worker)))
        for _ in range(3):
            window.wait_frames(4)
            assert shares(desktop) == {worker: 1}


@pytest.mark.parametrize("rules", ["mode 2D", "mode VERTICAL boundary [ 7 13 ]", "damping 0 boundary [4096 4096]"])
def test_the_picture_is_the_same_however_it_is_cut(start, noise, rules):
    desktop = start("1000x700", TWO_CORES | {"render.threads": 5})
    workers = "".join(f'compound {{ channel "cpu{number}" }}' for number in range(5))
    desktop.ctl(*use_layout(desktop, layout(f"load_equalizer {{ {rules} }} {workers}")))
    picture = noise(1000, 700)
    cover(desktop, picture)
    expect_picture(desktop, picture)


def test_an_output_whose_workers_are_all_missing_is_still_drawn(start):
    desktop = start(settings=TWO_CORES | {"balance.gpus": "off"})
    desktop.ctl(*use_layout(desktop, only("cpu9", "gpu0")))
    cover(desktop, GREEN)
    desktop.expect(GREEN, Box(0, 0, 800, 600))


WALL = """\
#Equalizer 1.0 ascii
compound
{
    view_equalizer {}
    swapbarrier { name "wall" }
    compound
    {
        channel "HEADLESS-1"
        load_equalizer { mode 2D damping 0.25 boundary [ 8 4 ] }
        compound {} # self
        compound { channel "gpu1" outputframe {} }
        inputframe { name "frame.gpu1" }
    }
    compound { channel "a \\"quoted\\" one" compound { channel "cpu1" outputframe { name "x" } } inputframe { name "x" } }
}
"""


def test_the_layout_in_force_is_printed_in_the_syntax_that_is_read(start):
    desktop = start("400x300,400x300", TWO_CORES)
    usual = desktop.ctl("layout")
    assert usual.count('channel "cpu1"') == 2 and "# self: cpu0" in usual and "# self: cpu1" in usual
    assert usual.count('channel "gpu0"') == 2, "a layout that is copied from it would shut out the GPU"
    desktop.ctl(*use_layout(desktop, WALL))
    printed = desktop.ctl("layout")
    for part in "mode 2D damping 0.250 boundary [ 8 4 ]", 'name "wall"', '"gpu1"', r'"a \"quoted\" one"':
        assert part in printed
    saved_variously = [
        printed, WALL.replace("\n", "\r\n"), WALL.replace("\n", "\r"), "\ufeff" + WALL, WALL.replace("    ", "\t\u00a0"),
        WALL.replace("compound", "COMPOUND").replace("2D", "2d").replace('"cpu1"', '" CPU1 "'), WALL.rstrip(),
    ]
    for text in saved_variously:
        desktop.ctl(*use_layout(desktop, text))
        assert desktop.ctl("layout") == printed
    desktop.ctl("set", "balance.layout=")
    assert desktop.ctl("layout") == usual


MISTAKES = [
    ("", ":1: expected compound, config or server, but the file ends"),
    (WALL.rstrip()[:-1], ":15: expected }, but the file ends"),
    (WALL + "}", ":16: expected the end of the file"),
    (WALL.replace("mode 2D", "mode 3D"), ":9: expected HORIZONTAL, VERTICAL or 2D, not '3D'"),
    (WALL.replace("0.25", "0,25"), ":9: expected a number from 0 to 1, not '0,25'"),
    (WALL.replace("8 4", "8.5 4"), ":9: a boundary is a whole number"),
    (WALL.replace('"gpu1"', '"source1"'), ':11: "source1" is no worker; they are cpu0'),
    (WALL.replace('"gpu1"', "“gpu1”"), ":11: expected a name in straight double quotation marks"),
    (WALL.replace('"HEADLESS-1"', '"HEADLESS-1'), ":8: a name lacks its closing quotation mark"),
    (WALL.replace('channel "HEADLESS-1"', ""), ":6: this compound needs a channel"),
    (WALL.replace("frame.gpu1", "frame.gpu2"), ':12: no worker of this output has an outputframe "frame.gpu2"'),
    (WALL.replace(r'a \"quoted\" one', "headless-1"), ':14: "headless-1" has a compound already'),
    (WALL.replace("wall", "w" * 64), ":5: a name is at most 63 bytes long"),
    ("compound {" + "".join(f'compound {{ channel "{n}" }}' for n in range(65)) + "}", "at most 64 outputs"),
    (WALL.encode("utf-16"), "save it as UTF-8"),
]


def test_a_wrong_layout_gives_line_and_cause_and_changes_nothing(desktop):
    desktop.ctl(*use_layout(desktop, WALL))
    before = desktop.ctl("layout")
    for text, complaint in MISTAKES:
        error = desktop.ctl_error(*use_layout(desktop, text))
        assert "my layout.eqc" in error and complaint in error
        assert desktop.ctl("layout") == before
    assert "No such file" in desktop.ctl_error("set", "balance.layout=absent")
    desktop.ctl("set", "foveation.ratio=0.4")
    assert desktop.ctl("layout") == before


def test_the_outputs_of_a_wall_show_their_frames_together(start, noise):
    desktop = start("1600x900@30,200x100@120", TWO_CORES)
    outputs = 'compound { channel "HEADLESS-1" } compound { channel "HEADLESS-2" }'
    heavy, light = cover(desktop, noise, 1), cover(desktop, RED, 2)
    desktop.ctl(*use_layout(desktop, f"compound {{ swapbarrier {{}} {outputs} }}"))
    heavy.animate([noise, noise])
    light.animate([RED, GREEN])
    heavy.wait_frames(3)
    before = desktop.stats()
    heavy.wait_frames(15)
    slow, fast = (entry["frames"] - before[name]["frames"] for name, entry in desktop.stats().items())
    assert slow >= 14 and abs(slow - fast) <= 2 + slow // 4
    desktop.ctl("output", "remove", "HEADLESS-1")
    light.wait_frames(10)


def test_a_light_output_goes_on_while_a_heavy_one_is_drawn(start):
    desktop = start("2400x1600,200x100", TWO_CORES)
    light = cover(desktop, RED, 2)
    heavy = cover(desktop, BLUE, 1)
    client = heavy.client
    veil = buffer(client, (9, 0, 0, 9), 30, 20)
    for _ in range(40):
        layer = Surface(client)
        client.bind("wl_subcompositor").get_subsurface(NEW, layer.surface, heavy.surface)
        client.bind("wp_viewporter").get_viewport(NEW, layer.surface).set_destination(2400, 1600)
        layer.show(veil)
    heavy.animate([BLUE, GREEN])
    light.animate([RED, GREEN])
    # Drawn in turn, it would get one frame for each of the other's.
    wait_until(lambda: heavy.frames > 3 and light.frames > 1.5 * heavy.frames + 10)


def test_a_buffer_is_committed_again_and_captured_into_while_a_frame_reads_it(start, noise):
    desktop = start("1600x1200", TWO_CORES)
    background = cover(desktop, noise)
    client = background.client
    dot = Surface(client)
    client.bind("wl_subcompositor").get_subsurface(NEW, dot.surface, background.surface).set_desync()
    pixel = client.bind("wp_single_pixel_buffer_manager_v1").create_u32_rgba_buffer(NEW, 0, 0, 2**32 - 1, 2**32 - 1)
    shown = buffer(client, noise, 1600, 1200)
    for _ in range(60):
        background.show(shown)
        dot.show(pixel)
        client.sync()
        dot.show(pixel)
    capture = client.bind("zwlr_screencopy_manager_v1")
    output = client.bind("wl_output")
    for _ in range(20):
        background.show(shown)
        client.sync()
        capture.capture_output(NEW, 0, output).copy(shown)
    cover(desktop, GREEN)
    desktop.expect(GREEN, Box(0, 0, 1600, 1200))


def test_damage_that_arrives_during_a_frame_is_not_lost(start, noise):
    desktop = start("1600x1200", TWO_CORES)
    layer = cover(desktop, noise)
    # Unsealed pools are drawn in the background only if the frame is much more than their damage.
    layer.client.bind("wp_viewporter").get_viewport(NEW, layer.surface).set_destination(1600, 1200)
    buffers = [buffer(layer.client, color, 400, 300) for color in (RED, GREEN)]
    for turn in range(20):
        layer.show(buffers[0])
        layer.client.sync()
        shown = []
        layer.client.bind("wp_presentation").feedback(layer.surface, NEW).on("presented", lambda *_: shown.append(1))
        layer.show(buffers[1])
        layer.client.wait(lambda: shown, f"the second frame of turn {turn}")


@pytest.fixture
def on_gpu(anywhere):
    """A desktop that its GPU worker alone draws."""
    if not has_feature("gpu-workers"):
        pytest.skip("built without GPU workers")
    desktop = anywhere({"balance.gpus": "software", "foveation.mode": "off", "foveation.settle-ms": 3600000})
    wait_until(lambda: "gpu0" in desktop.stats()["HEADLESS-1"]["workers"])
    desktop.ctl(*use_layout(desktop, only("gpu0")))
    return desktop


def test_a_gpu_draws_a_client_and_its_damage_as_the_cpus_do(on_gpu, noise):
    picture = noise(1280, 720)
    window = on_gpu.window(picture, fullscreen=True)
    expect_picture(on_gpu, picture)
    picture = picture.copy()
    for step in range(3):
        picture[100:150, 200 * step:200 * step + 70] = GREEN
        window.draw(picture, damage=(200 * step, 100, 70, 50))
        expect_picture(on_gpu, picture)
    assert shares(on_gpu) == {"gpu0": 1}

    on_gpu.ctl("set", "foveation.mode=on")
    foveated = []
    for worker in "gpu0", "cpu0":
        on_gpu.ctl(*use_layout(on_gpu, only(worker)))
        window.draw(picture)
        window.client.sync()
        wait_equal(lambda: (shares(on_gpu), on_gpu.stats()["HEADLESS-1"]["foveated"]), ({worker: 1}, True))
        foveated.append(on_gpu.screenshot().astype(int))
    assert np.abs(foveated[0] - foveated[1]).max() <= 3 < np.abs(foveated[0] - picture).mean()


def test_a_software_gpu_is_used_only_when_asked_for(start, noise):
    desktop = start("2400x1600", {"render.threads": 1})
    layer = cover(desktop, noise)
    layer.animate([noise, noise])
    layer.wait_frames(30)
    assert "llvmpipe" not in desktop.log and "fixed at start-up" in desktop.ctl_error("set", "balance.gpus=software")
    maps = open(f"/proc/{desktop.process.pid}/maps").read()
    assert "libLLVM" not in maps or "renderD" in maps or "nvidia" in maps


def test_top_shows_each_outputs_workers_again_and_again(start, noise):
    desktop = start("1200x800,300x200", TWO_CORES)
    cover(desktop, noise, 1).animate([noise, noise])
    top = desktop.spawn(FOVEACTL, "top", stdout=subprocess.PIPE, text=True)
    frames = set()
    while len(frames) < 2:
        row = top.stdout.readline()
        assert row
        if row.startswith("HEADLESS-1") and "cpu0" in row and "cpu1" in row:
            frames.add(row.split()[1])
