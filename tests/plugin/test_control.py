"""fovea.ini, --set and foveactl, for the plugin's own keys."""

import json
import subprocess

import pytest
from harness import FOVEA, FOVEA_RUN, FOVEACTL

DEFAULTS = {
    "foveation.mode": "auto", "foveation.ratio": "0.5", "foveation.inset": "0.5", "foveation.blend": "0.08",
    "foveation.samples": "4", "foveation.stencil": "true", "foveation.highlight": "false",
    "foveation.settle-ms": "250", "gaze.source": "auto", "privacy.report-gaze": "false", "render.threads": "0",
}
MISTAKES = [
    (b"[foveation]\nration = 0.5\n", ":2: unknown key 'ration' in [foveation]; expected one of mode, ratio"),
    (b"[foveation]\n\nratio = 1.5\n", ":3: foveation.ratio cannot be '1.5'; expected a number from 0.1 to 1"),
    (b"[foveation]\nratio = 0,5\n", ":2: foveation.ratio cannot be '0,5'"),
    (b"[foveation]\nratio = nan\n", ":2: foveation.ratio cannot be 'nan'"),
    (b"[foveation]\nratio =\n", ":2: foveation.ratio cannot be ''"),
    (b"[foveation]\nsettle-ms = 2.5\n", "a whole number from 0 to 3600000"),
    (b"[foveation]\nmode = on off\n", "one of auto, on, off"),
    (b"[fovation]\nmode = on\n", ":2: unknown section [fovation]; allowed: balance"),
    (b"mode = on\n", ":1: 'mode' is in no [SECTION]"),
    (b"[foveation]\nmode on\n", ":2: expected [SECTION], KEY = VALUE"),
    ("[foveation]\n".encode("utf-16"), "save it as UTF-8"),
    (b"#" * 1100000, "larger than 1024 KiB"),
    (b"[foveation]\n" + b"mode = on\n" * 5000, "more than 4096 settings"),
]


def test_defaults(desktop):
    assert {key: desktop.ctl("get", key) for key in DEFAULTS} == DEFAULTS


def test_a_bad_reload_or_set_names_the_cause_and_changes_nothing(start):
    desktop = start(config="[foveation]\nratio = 0.3\n")
    desktop.ctl("set", "foveation.inset=0.7")
    for text, complaint in MISTAKES:
        desktop.config_path.write_bytes(text)
        error = desktop.ctl_error("reload")
        assert str(desktop.config_path) in error and complaint in error
    for assignment in "foveation.ratio=0", "foveation.x=1", "ratio=0.5", "foveation.ratio", "render.threads=7":
        assert desktop.ctl_error("set", assignment)
    assert [desktop.ctl("get", f"foveation.{key}") for key in ("ratio", "inset")] == ["0.3", "0.7"]


def test_the_command_line_outlasts_a_reload_and_a_set_does_not(start):
    desktop = start(settings={"foveation.ratio": 0.4}, config="[foveation]\nratio = 0.3\n")
    desktop.ctl("set", "foveation.inset=0.7")
    desktop.config_path.write_text("[foveation]\nratio = 0.2\nsamples = 16\n[privacy]\nreport-gaze = true\n")
    desktop.ctl("reload")
    assert [desktop.ctl("get", f"foveation.{key}") for key in ("ratio", "inset", "samples")] == ["0.4", "0.5", "16"]
    assert desktop.ctl("get", "privacy.report-gaze") == "false"


@pytest.mark.parametrize("text", [
    "\ufeff[foveation]\r\nratio = 0.25\r\n\r\nstencil = false\r\n",
    "[foveation]\nratio\xa0=\xa0 0.25\xa0\nstencil = \"false\"\n",
    "[foveation]\rratio = 0.25\rstencil = false",
    "  [ Foveation ]  \n\n\tRATIO=.25 # a quarter\n\t  Stencil : No ; not today\n",
    "; " + "long " * 200 + "\n[foveation]\nratio = 0.9\nratio = " + " " * 300 + "0.25\nstencil = off\n",
])
def test_files_as_people_save_them(desktop, text):
    desktop.config_path.write_bytes(text.encode())
    desktop.ctl("reload")
    assert [desktop.ctl("get", f"foveation.{key}") for key in ("ratio", "stencil")] == ["0.25", "false"]


def test_a_bad_default_file_does_not_keep_the_desktop_from_starting(start):
    desktop = start(config="[foveation]\nmode = on\nratio = 7\n")
    assert f"{desktop.config_path}:3" in desktop.log and desktop.ctl("get", "foveation.mode") == "auto"


@pytest.mark.parametrize("command", [[FOVEA, "--headless", "64x64"], [FOVEA_RUN]])
def test_bad_options_stop_the_start(desktop, command):
    path = desktop.directory / "given.ini"
    path.write_text("[gaze]\nsource = eyes\n")
    for options, complaint in [
        (["--config", path], f"{path}:2: gaze.source cannot be 'eyes'"),
        (["--config", "/no/such.ini"], "/no/such.ini: No such file"),
        (["--set", "foveation.samples=3"], "one of 1, 4, 16"),
    ]:
        result = desktop.run(*command, *options, "--", "true", check=False)
        assert result.returncode != 0 and complaint in result.stderr


def test_the_simd_level_and_the_threads_can_be_forced(start):
    desktop = start(settings={"render.threads": 3})
    best = json.loads(desktop.ctl("stats", "--json"))["simd"]
    assert list(desktop.stats()["HEADLESS-1"]["workers"]) == ["cpu0", "cpu1", "cpu2"]
    refusal = desktop.run(FOVEA, "--headless", "64x64", env={"FOVEA_SIMD": "mmx"}, check=False).stderr
    levels = refusal.split("this CPU runs:")[1].split()
    assert levels[-1] == best
    assert f"SIMD: {levels[0]}\n" in start(env={"FOVEA_SIMD": levels[0].upper()}).ctl("stats")


def test_foveactl(desktop):
    desktop.ctl("gaze", 0, 1)
    assert "0.00,1.00" in desktop.ctl("stats")
    desktop.ctl("recenter")
    top = desktop.spawn(FOVEACTL, "top", stdout=subprocess.PIPE, text=True)
    rows = [top.stdout.readline() for _ in range(8)]
    assert sum("HEADLESS-1" in row and "0.50,0.50" in row for row in rows) == 2
    assert "from 0 to 1" in desktop.ctl_error("gaze", 2, 0)
    assert "nowhere" in desktop.ctl_error("gaze", 0, 0, "nowhere")
    assert "usage" in desktop.ctl_error("output")
    assert "4000 bytes" in desktop.ctl_error("get", "x" * 5000)
    assert "cannot reach" in desktop.run(FOVEACTL, "stats", env={"WAYLAND_DISPLAY": "none"}, check=False).stderr
