"""Whatever can be bought has a part in a fight, or is marked as the GM's to apply."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.fight.rulings import SetMeter
from rules.engine.weghero.combat import arsenal, powers
from rules.engine.weghero.combat.using import ChangeForm, Switch, Use
from rules.engine.weghero.effects.kind import KINDS, StandingKind
from rules.engine.weghero.sheet.catalogue import MODIFIERS, Section
from rules.engine.weghero.sheet.effects import custom_kinds
from tests.rules.fight.game import Game, fighter, power
from tests.rules.weghero.sheet.building import CATALOGUE

OFFERED = [entry for entry in CATALOGUE.offered() if not entry.dropped]
BOUGHT = [(entry, {}) for entry in OFFERED if entry.section is Section.POWER or entry.effect]
BOUGHT += [(CATALOGUE.get("custom-power"), {"effect": kind}) for kind in custom_kinds()]
MODIFIER_KEYS = [entry.key for entry in OFFERED if entry.section in MODIFIERS]
SHEETS = {"other": {"format": "weghero/1", "name": "Other"}}


def plays_a_part(entry, fields, modifiers=(), sheet="other"):
    fields = {ask: "str" for ask in entry.asks if ask in ("raises", "lowers")} | fields
    if fields.get("effect") in ("adjust", "boost"):
        fields["raises"] = "str"
    bought = power(entry.key, "4d6" if entry.scale == "dice" else None, *modifiers, **fields)
    bought |= {"sheet": sheet} if entry.scale == "sheet" else {}
    section = {Section.TALENT: "talents", Section.PERK: "perks"}.get(entry.section, "powers")
    hero = fighter(sheets=SHEETS, **{section: [bought]})
    (ability,) = hero.abilities
    game = Game(A=hero)
    game.do(SetMeter, "B", meter="stun", value=20)
    before = game["A"], game["B"]
    if ability in arsenal.aimed_powers(hero):
        game.attack("B", ability.id, 30, 5, faces=(6,))
        return (game.stun("B"), game.effects("B")) != (20, []) or "tries to break free" in str(game.told())
    if powers.is_usable(ability):
        game.do(Use, using=ability.id, faces=(6,))
        told = " ".join(game.told())
        if powers.gm_applies(ability):
            return "The GM says what it does" in told
        return "up to" in told or "joins" in told
    if ability.kind == "form":
        game.do(ChangeForm, form=ability.id, faces=(6,))
        return game.pool("A", "str") == "1d6-1"
    game.do(Switch, on=() if before[0].condition.on else (ability.id,), faces=(6,))
    return isinstance(KINDS[ability.kind], StandingKind) and game["A"] != before[0]


@pytest.mark.parametrize(("entry", "fields"), BOUGHT, ids=lambda value: getattr(value, "key", None))
def test_every_power(entry, fields):
    assert plays_a_part(entry, fields)


@pytest.mark.parametrize("key", ["multiform", "summon", "duplication"])
def test_a_body_with_no_sheet_is_the_gms_to_apply(key):
    assert plays_a_part(CATALOGUE.get(key), {"points": 100}, sheet="")


@given(st.sampled_from(BOUGHT), st.lists(st.sampled_from(MODIFIER_KEYS), max_size=4, unique=True))
def test_every_power_with_any_modifiers(bought, modifiers):
    assert plays_a_part(*bought, modifiers)


@pytest.mark.parametrize("key", MODIFIER_KEYS)
def test_every_modifier_changes_play_or_shows_beside_the_power(key):
    (plain,), (modified,) = (
        fighter(power("energy-blast", "4d6", *taken)).abilities for taken in ((), (key,))
    )
    assert modified.notes or (modified.play, modified.effects) != (plain.play, plain.effects)
