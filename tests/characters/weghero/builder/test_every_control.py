"""Whatever the builder offers must be accepted, stay a readable hero file, and be undone exactly."""

from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.editing.controls import Controls
from characters.editing.state import EditorState
from characters.systems.weghero.builder.descriptor_fields import DescriptorFields
from characters.systems.weghero.builder.editors import ItemEditors
from characters.systems.weghero.builder.finder import Finder
from characters.systems.weghero.builder.link_fields import LinkFields
from characters.systems.weghero.builder.rows import ItemRows
from rules.data import built_in_catalogue
from rules.engine.core.entered import Entered
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.catalogue import MODIFIERS, PRICED
from rules.engine.weghero.sheet.edits import arranging
from rules.engine.weghero.sheet.edits.adding import add
from rules.engine.weghero.sheet.edits.difference import differences, prices_of
from rules.engine.weghero.sheet.edits.undo import reverted
from rules.engine.weghero.sheet.edits.values import set_value
from rules.engine.weghero.sheet.herofile import read_hero, write_hero
from rules.engine.weghero.sheet.options import Options
from tests.factories.heroes import hero_file

CATALOGUE = built_in_catalogue()
START = hero_file(
    powers=[{"id": "blast", "key": "energy-blast", "dice": "2d6"}],
    frameworks=[
        {"id": "belt", "kind": "multipower", "points": 30, "slots": [{"id": "fly", "key": "flight"}]}
    ],
    foci=[{"id": "ring", "name": "Ring"}],
)


def controls_of(hero, opened):
    sheet = appraise(hero, CATALOGUE)
    fields = LinkFields(Controls(), {}, dict, None), DescriptorFields(Controls(), (), tuple)
    rows = ItemRows(ItemEditors(sheet, CATALOGUE, Controls(), *fields), EditorState(None, opened=opened))
    drawn = [
        *map(rows.power, (*sheet.powers, *sheet.talents, *sheet.perks)),
        *(rows.power(slot, line.framework) for line in sheet.frameworks for slot in line.slots),
        *map(rows.framework, sheet.frameworks),
        *(rows.focus(line) for line in sheet.foci if line.focus),
        *map(rows.disadvantage, sheet.disadvantages),
        *(trait for stat in sheet.stats for trait in rows.skills(stat) if trait.key == opened),
    ]
    editors = [row.editor for row in drawn if row.editor]
    steppers = [row.stepper for row in drawn if row.stepper and opened in row.stepper.at]
    links = [control for editor in editors if editor.links for control in editor.links.fields]
    links += [editor.descriptors.control for editor in editors if editor.descriptors]
    return steppers + links + [control for editor in editors for control in (*editor.fields, *editor.extras)]


def entries_for(control):
    choices = [*control.choices, *(choice for _, group in control.groups for choice in group)]
    return {
        "select": [Entered(value) for value, _ in choices],
        "check": [Entered(), Entered(control.ticked)],
        "text": [Entered("7")],
        "story": [Entered("Words")],
    }.get(control.kind, [Entered(step=-1), Entered(step=1)])


@pytest.mark.parametrize("section", PRICED)
def test_every_entry_can_be_added_and_each_of_its_controls_used(section):
    for entry in CATALOGUE.offered(section):
        hero, id = add(START, entry.key, CATALOGUE, "new", to="blast" if section in MODIFIERS else "")
        for control in controls_of(hero, id):
            hero = set_value(hero, control.at, entries_for(control)[-1], CATALOGUE, Options())
        assert entry.key in hero.entry_keys()
        assert read_hero(write_hero(hero).decode(), CATALOGUE) == hero


@given(st.randoms(use_true_random=False))
def test_any_run_of_edits_is_accounted_for_and_undone_exactly(random):
    hero, ids = START, (f"n{number}" for number in count())
    for _ in range(10):
        before = appraise(hero, CATALOGUE)
        items = [item.id for item in hero.all_items()]
        id = random.choice(items) if items else ""
        verb = random.choice(["add", "set", "set", "remove", "duplicate", "shift"]) if items else "add"
        if verb == "add":
            holders = [line.id for line in (*before.power_lines(), *before.frameworks)]
            scope = random.choice(["", "disadvantages", *(f"modifiers.{one}" for one in holders[:2])])
            offer = random.choice(Finder(before, CATALOGUE).find("", scope).offers)
            edited, _ = add(hero, offer.key, CATALOGUE, next(ids), to=offer.to)
        elif verb == "set":
            control = random.choice(controls_of(hero, id))
            edited = set_value(hero, control.at, random.choice(entries_for(control)), CATALOGUE, Options())
        elif verb == "duplicate":
            edited, _ = arranging.duplicate(hero, id, ids.__next__)
        else:
            edited = (
                arranging.remove(hero, id, CATALOGUE) if verb == "remove" else arranging.shift(hero, id, -1)
            )

        after = appraise(edited, CATALOGUE)
        assert sum(prices_of(after).values()) == after.total
        assert sum(change.points for change in differences(before, after)) == after.total - before.total
        assert reverted(edited, hero, edited) == hero
        assert reverted(hero, edited, hero) == edited
        hero = edited
    assert read_hero(write_hero(hero).decode(), CATALOGUE) == hero
