"""No sentence in the source misses the catalogue, even on a screen that no test opens."""

import pytest

from tools.unmarked import unmarked, unmarked_in


def test_every_sentence_is_marked_and_extracted():
    assert list(unmarked()) == []


@pytest.mark.parametrize(
    ("suffix", "source", "missed"),
    [
        (".py", 'toast("That room is full.")', "That room is full."),
        (".py", 'toast(f"{name} wins")', "{} wins"),
        (".py", 'tr("Close", why="the host has left")', "the host has left"),
        (".py", 'tr("In no template")', "In no template"),
        (".js", 'h("p", null, "That room is full.");', "That room is full."),
        (".js", "toast(`${name} wins`);", "{} wins"),
        (".js", 'tr("Close", { why: "the host has left" });', "the host has left"),
        (".js", 'tr("In no template");', "In no template"),
    ],
)
def test_a_planted_miss_is_found(suffix, source, missed):
    assert [text.value for text in unmarked_in(source, suffix)] == [missed]


def test_what_only_a_programmer_reads_is_passed_over():
    source = """
def f():
    "A docstring is in English."
    log.info("So is a log.")
    # untranslated: a file's own words
    head = "Edit them here."
    raise ValueError("And a bug.")
"""
    assert unmarked_in(source, ".py") == []
