"""Completion in the shells that only the rigs install."""

from completing import LINES, completed_lines


def test_zsh_completes(installed, tmp_path):
    setup = f"fpath+={installed.prefix}/share/zsh/site-functions; bindkey -e; autoload compinit; compinit -uD"
    assert completed_lines(["zsh", "-f"], setup, installed, tmp_path) == LINES


def test_fish_completes(installed, tmp_path):
    assert completed_lines(["fish", "--private"], "", installed, tmp_path) == LINES
