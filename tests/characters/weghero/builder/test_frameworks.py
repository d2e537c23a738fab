"""What a framework passes to its slots, and what the sheet says of them."""

import pytest

SUIT = {"id": "suit", "name": "Suit", "options": {"type": "oif"}}
BLAST = {"id": "b", "key": "energy-blast", "dice": "2d6"}


def kit(*slots, kind="multipower", points=60, **more):
    return [{"id": "kit", "kind": kind, "name": "Kit", "points": points, "slots": slots, **more}]


def test_the_powers_of_a_removed_framework_keep_its_focus_and_limitations(open_sheet):
    charges = {"key": "charges", "options": {"charges": "8"}}
    slots = BLAST, BLAST | {"id": "c", "name": "Ray"}
    tab = open_sheet(foci=[SUIT], frameworks=kit(*slots, focus="suit", modifiers=[charges]))
    assert "Removed Kit. That also changed Energy Blast and Ray." in tab.post("remove/kit/").text
    # 30 active points each, with a Focus at −½ and Charges at −½.
    assert [(line.power.focus, line.cost) for line in tab.sheet.powers] == [("suit", 15)] * 2
    tab.post("undo/")
    assert [slot.modifiers for slot in tab.sheet.hero.frameworks[0].slots] == [(), ()]


def test_the_powers_of_a_removed_pool_take_nothing_that_was_only_the_pools(open_sheet):
    modifiers = [{"key": "cosmic"}, {"key": "changed-only-between-adventures"}]
    tab = open_sheet(frameworks=kit(BLAST, kind="variable-power-pool", points=30, modifiers=modifiers))
    assert tab.sheet.problems == ()
    tab.post("remove/kit/")
    assert (tab.sheet.total, tab.sheet.problems) == (30, ())


def test_a_slot_names_the_focus_group_that_its_framework_is_in(open_sheet):
    tab = open_sheet(foci=[SUIT], frameworks=kit(BLAST, focus="suit"))
    assert '<option value="" selected>Suit, with its framework</option>' in tab.post("open/b/").text


def test_charges_that_have_become_an_advantage_say_so(open_sheet):
    tab = open_sheet(frameworks=kit(BLAST, modifiers=[{"key": "charges", "options": {"charges": "32"}}]))
    assert [error.words for error in tab.sheet.errors] == [
        "At +¼, Charges is an advantage, which Kit cannot take. Put it on each slot instead."
    ]


@pytest.mark.parametrize(("points", "left_out"), [(90, []), (60, ["d"]), (59, ["f", "d"])])
def test_linked_slots_that_pass_their_reserve_are_named(open_sheet, points, left_out):
    """Each of the three has 30 active points."""
    flash = {"id": "f", "key": "flash", "dice": "2d6", "linked_to": "b"}
    drain = {"id": "d", "key": "drain", "dice": "1d6", "lowers": "str", "linked_to": "b"}
    tab = open_sheet(frameworks=kit(BLAST, flash, drain, points=points))
    assert [(problem.code, problem.item) for problem in tab.sheet.problems] == [
        ("linked-left-out", id) for id in left_out
    ]
    assert ("Drain is left out when Energy Blast goes off" in tab.get().text) is bool(left_out)


@pytest.mark.parametrize(
    ("kind", "keys", "slow"),
    [
        ("multipower", [], False),
        ("variable-power-pool", [], True),
        ("variable-power-pool", ["no-skill-roll-required"], True),
        *(
            ("variable-power-pool", [key], False)
            for key in ("cosmic", "half-phase-change", "zero-phase-change")
        ),
    ],
)
def test_a_pool_takes_an_action_to_change_unless_an_advantage_says_not(open_sheet, kind, keys, slow):
    sheet = open_sheet(frameworks=kit(kind=kind, points=30, modifiers=[{"key": key} for key in keys])).sheet
    assert (sheet.problems, sheet.fighter.reserves[0].slow) == ((), slow)


def test_undo_cannot_take_a_sheet_past_the_most_powers(open_sheet, gm, tab_on):
    powers = [BLAST | {"id": f"p{number}"} for number in range(500)]
    tab = open_sheet(powers=powers[:250], frameworks=kit(*powers[250:]))
    tab.post("remove/p0/")
    tab_on(gm, tab.hero).add("flight")
    assert "There is room for 500 powers" in tab.post("undo/").text
