"""The programs of the whole job, and the documents that they show.

Blinking carets and animations are off, so that a step is the same work however fast it is drawn.
"""

import functools
import random
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from harness.firefox import firefox_command

GTK_SETTINGS = "[Settings]\ngtk-cursor-blink=0\ngtk-enable-animations=0\n"
WRITER_SETTINGS = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">%s</oor:items>
""" % "".join(
    f'<item oor:path="/org.openoffice.{path}"><prop oor:name="{name}"><value>{value}</value></prop></item>'
    for path, name, value in [("Office.Common/Misc", "ShowTipOfTheDay", "false"),
                              ("Office.Common/Misc", "FirstRun", "false"),
                              # The words are made up, and a machine may have no dictionary.
                              ("Office.Linguistic/SpellChecking", "IsSpellAuto", "false"),
                              ("Setup/Product", "ooSetupLastVersion", "999.0")])
FIREFOX_SETTINGS = {
    "general.smoothScroll": False, "ui.caretBlinkTime": 0, "ui.prefersReducedMotion": 1,
    # These would go to work in the first minute.
    "browser.newtab.preload": False, "browser.newtabpage.enabled": False, "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False, "datareporting.healthreport.uploadEnabled": False,
    "app.normandy.enabled": False, "browser.topsites.contile.enabled": False,
}
# By path in the home directory.
SETTINGS = {
    "config/gtk-3.0/settings.ini": GTK_SETTINGS,
    "config/gtk-4.0/settings.ini": GTK_SETTINGS,
    "config/glib-2.0/settings/keyfile": "[org/gnome/desktop/interface]\ncursor-blink=false\nenable-animations=false\n"
                                        "[org/gnome/TextEditor]\nspellcheck=false\n",
    "config/libreoffice/4/user/registrymodifications.xcu": WRITER_SETTINGS,
}
ENVIRONMENT = {"GSETTINGS_BACKEND": "keyfile", "GTK_A11Y": "none", "NO_AT_BRIDGE": "1", "SAL_USE_VCLPLUGIN": "gtk3",
               "MOZ_CRASHREPORTER_DISABLE": "1"}

# The space bar of a player is the full stop here, so that spaces can be typed.
PAGE = """<!doctype html><meta charset=utf-8><title>sample</title>
<body style="margin: 0; font: 16px sans-serif">
<video src="{video}" loop muted hidden style="position: fixed; inset: 0; width: 100%; height: 100%"></video>
<input autofocus spellcheck=false style="width: 90%; font: inherit; caret-color: transparent">
<p>{text}</p>
<script>
onkeydown = event => {{
    const video = document.querySelector("video");
    if (event.key == ".") {{
        video.hidden = false;
        video.paused ? video.play() : video.pause();
    }}
}};
</script>
"""


def prose(lines, words=16):
    """The same made-up words each time. The first line is empty, to type into."""
    pick = random.Random(0)
    return "".join("\n" + " ".join("".join(pick.choices("etaoinshrdlucmfw", k=pick.randint(2, 8)))
                                   for _ in range(words)) for _ in range(lines)) + "\n"


@functools.cache
def video():
    """Four seconds of 720p at 30 frames a second, in a file that lasts for the run."""
    file = tempfile.NamedTemporaryFile(suffix=".webm")
    subprocess.run(["mpv", "--no-config", "--really-quiet", "av://lavfi:testsrc2=size=1280x720:rate=30:duration=4",
                    f"--o={file.name}", "--ovc=libvpx", "--ovcopts=deadline=realtime,cpu-used=8,b=2M"], check=True)
    return file


def text_file(home):
    (home / "sample.txt").write_text(prose(1000))
    return home / "sample.txt"


def web_page(home):
    (home / "sample.html").write_text(PAGE.format(video=Path(video().name).as_uri(), text=prose(300, 160).replace("\n", "<p>")))
    return (home / "sample.html").as_uri()


def shell(home):
    """Fills a terminal and its history, and then echoes."""
    return ["sh", "-c", f"cat '{text_file(home)}'; exec cat >/dev/null"]


class Program(NamedTuple):
    label: str
    command: object  # from the home directory to the arguments
    actions: str
    title: str = "sample"  # a part of its window's
    wheel: int = 1  # the direction in which there is more to see
    pause_key: str = None  # starts and stops its video. Without one, it is stopped by a signal


PROGRAMS = {
    "writer": Program("LibreOffice Writer", lambda home: [
        "soffice", "--writer", "--nologo", "--norestore", text_file(home)], "type"),
    "gtk3": Program("GTK 3", lambda home: ["mousepad", "--disable-server", text_file(home)], "type scroll record"),
    "foot": Program("foot", lambda home: ["foot", "--title=sample", *shell(home)], "drag resize type scroll", wheel=-1),
    "qt6": Program("Qt 6", lambda home: ["featherpad", "--standalone", text_file(home)], "drag resize type scroll"),
    "gtk4": Program("GTK 4", lambda home: ["gnome-text-editor", "--standalone", text_file(home)], "drag resize type scroll"),
    "firefox": Program("Firefox", lambda home: [
        *firefox_command(home, FIREFOX_SETTINGS), web_page(home)], "drag resize type scroll play", pause_key="."),
    "chromium": Program("Chromium", lambda home: [
        "chromium", "--ozone-platform=wayland", "--no-sandbox", "--test-type", "--no-first-run",
        "--password-store=basic", "--disable-smooth-scrolling", "--disable-background-networking",
        "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND", web_page(home)], "drag resize type scroll play", pause_key="."),
    "mpv": Program("mpv", lambda home: [
        "mpv", "--no-config", "--vo=wlshm", "--osc=no", "--osd-level=0", "--loop", "--pause", "--title=sample",
        video().name], "drag resize play", pause_key=" "),
    "x11": Program("xterm", lambda home: [
        "xterm", "-title", "sample", "-fa", "monospace", "-sl", "2000", "-e", *shell(home)],
        "drag resize type scroll", wheel=-1),
    "gl": Program("GL", lambda home: ["weston-simple-egl"], "play", title="simple-egl"),
}
EVERYDAY = "writer gtk3 qt6 gtk4 firefox chromium mpv x11 foot foot".split()


def start(desktop, program):
    home = desktop.server.directory
    for path, text in SETTINGS.items():
        if not (home / path).exists():
            (home / path).parent.mkdir(parents=True, exist_ok=True)
            (home / path).write_text(text)
    return desktop.server.spawn(*program.command(home), env=ENVIRONMENT, cwd=home,
                                stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
