"""Whole configurations of the Equalizer framework, as layouts."""

import re

from harness import FOVEACTL, Layer, wait_equal

FOUR_CORES = {"render.threads": 4, "foveation.mode": "off", "balance.gpus": "off"}

# The compounds begin in line 20.
CONFIG = """\
#Equalizer 1.1 ascii
global { EQ_NODE_CATTR_LAUNCH_COMMAND_QUOTE '"' EQ_NODE_SATTR_LAUNCH_COMMAND "%s" }
server
{
    connection { hostname "localhost" }
    config
    {
        appNode { pipe { window { viewport [ 0 0 64 64 ] channel { name "spare" } channel { name "west" } } } }
        node { connection { port 1 } pipe { window { channel { name "east" } channel { name "gpu1" } } } }
        observer {}
        layout { name "demo" view { observer 0 } }
        layout { name "work" view { name "all" } } // the one in use
        canvas
        {
            layout "work" layout 0
            wall { bottom_left [ -1 -1 -1 ] }
            segment { channel "west" }
        }
        canvas { name "side" layout 1 segment { name "far" channel "east" } }
        COMPOUNDS
    }
}
""" % ("ssh " * 40)


def load(desktop, text):
    path = desktop.config_path.with_name("site.eqc")
    path.write_text(text)
    return desktop.run(FOVEACTL, "set", f"balance.layout={path}", check=False)


def load_compounds(desktop, compounds):
    return load(desktop, CONFIG.replace("COMPOUNDS", compounds))


def workers(desktop):
    """By output, those that the layout in force allows."""
    parts = desktop.ctl("layout").split("    compound\n")[1:]
    return {name[0]: set(re.findall(r"[cg]pu\d+", part)) for part in parts if (name := re.search(r"HEADLESS-\d", part))}


def test_the_compounds_are_found_and_the_rest_is_named(start):
    desktop = start("64x64,64x64", FOUR_CORES)
    result = load_compounds(desktop, """compound { channel ( view 0 ) range [ 0 .5 ] }
        compound { view_equalizer {}
            compound { channel ( layout "work" segment 0 view 0 ) load_equalizer { damping 1.f }
                compound { channel "west" viewport [ 0 0 1 .5 ] }
                compound { channel "spare" outputframe { type texture } } inputframe { name "frame.spare" } }
            compound { compound { channel "west" } compound { channel "gpu1" }
                channel(canvas "side" segment "far" view "all") swapbarrier { NV_group 1 } } }""")
    assert result.returncode == 0, result.stderr
    assert workers(desktop) == {"HEADLESS-1": {"cpu0", "cpu2"}, "HEADLESS-2": {"cpu0", "gpu1"}}
    for warning in [":2: global is passed over", ":8: nodes, pipes and windows", ":20: compounds of other layouts",
                    ":23: viewport is passed over", ':24: channel "spare" is taken as cpu2', ":26: NV_group"]:
        assert result.stderr.count(warning) == 1

    printed = desktop.ctl("layout")
    assert "view_equalizer" in printed and "channel ( segment 1 ) # HEADLESS-2" in printed
    assert load(desktop, printed).stderr == "" and desktop.ctl("layout") == printed


def test_a_segment_is_the_output_in_that_place(start, noise):
    layout = 'config { compound { channel ( segment 1 ) load_equalizer {} compound { channel "cpu3" } } }'
    desktop = start("640x480", FOUR_CORES)
    load(desktop, layout)
    for name in "HEADLESS-2", "HEADLESS-3":
        desktop.ctl("output", "add", "640x480", name)
    client = desktop.connect()

    def expect_one_worker(name):
        assert [output for output, allowed in workers(desktop).items() if allowed == {"cpu3"}] == [name]
        Layer(client, noise, output=client.output(name)).animate([noise, noise])
        wait_equal(lambda: desktop.stats()[name]["workers"]["cpu3"], 1)

    expect_one_worker("HEADLESS-2")
    desktop.ctl("output", "remove", "HEADLESS-1")
    expect_one_worker("HEADLESS-3")
    assert "segment" not in desktop.ctl("layout").split("HEADLESS-2")[0]
    load(desktop, 'compound { channel "HEADLESS-3" compound { channel "cpu1" } } compound { channel ( segment 1 ) }')
    assert workers(desktop)["HEADLESS-3"] == {"cpu1"}


def test_a_config_without_compounds_limits_nothing_but_keeps_its_barriers(start):
    desktop = start("64x64,64x64", FOUR_CORES)
    usual = workers(desktop)
    result = load(desktop, CONFIG.replace("COMPOUNDS", "").replace('name "side"', 'swapbarrier { name "both" }'))
    assert "every worker may serve every output" in result.stderr and workers(desktop) == usual
    first, second = desktop.ctl("layout").split("HEADLESS-2")
    assert "view_equalizer" in first and "swapbarrier" not in first and 'swapbarrier { name "both" }' in second


REFUSED = [
    ("compound { range [ 0 .5 ] }", "range cannot apply here: fovea divides the picture"),
    ("load_equalizer { mode DB }", "write load_equalizer { mode 2D }"),
    ("compound { eye [ LEFT ] }", "eye cannot apply here"),
    ("compound { pixel [ 0 0 2 1 ] }", "workers draw whole tiles"),
    ("compound { period 2 phase 0 }", "do not take turns"),
    ("compound { DFR_equalizer {} }", "see foveation.mode"),
    ("tile_equalizer {}", "write load_equalizer {} in its place"),
    ("task [ ASSEMBLE ]", "task cannot apply here"),
    ("outputframe {}", "only from a worker to its output"),
    ("compound { compound {} }", "directly in the output's compound"),
    ('compound { channel "south" }', '"south" is no worker'),
    ('compound { channel ( segment "near" ) }', '"near" is not declared above'),
    ("compound { channel ( canvas 2 ) }", "canvas 2 is not declared above"),
    ("compound { channel ( segment 0.5 ) }", "an index is a whole number"),
    ('channel "east"', "a compound has one channel"),
    ('} compound { channel "west"', '"segment 0" has a compound already'),
    ("wall }", "expected a value, not '}'"),
]


def test_what_cannot_apply_is_refused_with_the_change_to_make(desktop):
    before = desktop.ctl("layout")
    for field, complaint in REFUSED:
        result = load_compounds(desktop, f"compound {{ channel ( layout 1 ) {field} }}")
        assert result.returncode == 1 and "site.eqc:20: " in result.stderr and complaint in result.stderr
    assert "at most 128 segments" in load(desktop, "config { canvas {" + "segment {}" * 129 + "} }").stderr
    assert "the file ends" in load(desktop, "global " + "{" * 100000).stderr
    assert desktop.ctl("layout") == before
