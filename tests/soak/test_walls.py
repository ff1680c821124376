"""Swap barriers among outputs that are drawn in different ways."""

from harness import GREEN, RED, Layer, wait_until


def test_a_headsets_panel_in_a_wall_holds_no_monitor_back(start):
    desktop = start("320x90@30,64x64@120", {"screens.headset": "xreal-air", "screens.count": 1, "screens.mode": "64x64"})
    layout = desktop.directory / "wall.eqc"
    layout.write_text('compound { swapbarrier {} compound { channel "HEADLESS-1" } compound { channel "HEADLESS-2" } }')
    desktop.ctl("set", f"balance.layout={layout}")
    client = desktop.connect()
    screen, monitor = (Layer(client, output=client.output(name)) for name in ("SCREEN-1", "HEADLESS-2"))
    screen.animate([RED, GREEN])
    screen.wait_frames(5)
    monitor.animate([RED, GREEN])
    # The panel always has a frame pending, and its frames start no other output's.
    wait_until(lambda: monitor.frames > max(20, screen.frames // 2))
