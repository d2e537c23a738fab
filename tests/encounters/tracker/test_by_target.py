"""How the log lays out a deed with several targets."""

from encounters.tracker.log import blocks
from rules.engine.fight.telling import LogLine, ToldEntry


def laid_out(*lines):
    return [line.words for line in blocks([ToldEntry(lines)])[0].lines]


def result(who):
    return LogLine("result", "Hit", who, who=who)


def test_a_note_follows_its_own_targets_result_and_passes_no_title():
    assert laid_out(
        LogLine("title", "A uses Squall", who="A"),
        LogLine("note", "A pushes", who="A"),
        result("B"),
        LogLine("note", "Where C stands", other="C"),
        result("C"),
        LogLine("note", "B is knocked back", who="B"),
        LogLine("note", "C is knocked back", who="C"),
        LogLine("title", "D is caught in Fire", who="D"),
        LogLine("note", "B is no longer shaken", who="B"),
    ) == [
        *("A uses Squall", "A pushes"),
        *("B: Hit", "B is knocked back"),
        *("C: Hit", "Where C stands", "C is knocked back"),
        *("D is caught in Fire", "B is no longer shaken"),
    ]
