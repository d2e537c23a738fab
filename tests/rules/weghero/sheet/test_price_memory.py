"""A sheet priced with a memory of other sheets is the sheet priced afresh."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.data.starters import archetypes
from rules.engine.core.entered import Entered
from rules.engine.core.refusal import Refused
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.catalogue import Catalogue
from rules.engine.weghero.sheet.edits import adding, arranging
from rules.engine.weghero.sheet.edits.values import set_value
from rules.engine.weghero.sheet.hero import with_ids
from rules.engine.weghero.sheet.memory import PriceMemory
from rules.engine.weghero.sheet.options import PRESETS
from tests.rules.weghero.sheet.building import CATALOGUE, hero, power

DEARER = Catalogue(replace(entry, rate=entry.rate * 2) for entry in CATALOGUE)
FIXED = hero(
    named_skills=[{"id": "lore", "key": "knowledge-skill", "subject": "Lore"}],
    foci=[{"id": "ring", "name": "Ring"}],
    powers=[
        power("boost", "1d6", id="wise", raises="lore", focus="ring"),
        power("multiform", id="shift", sheet="wolf"),
        *(power("energy-blst", "1d6", id=f"lost{n}") for n in range(12)),
    ],
    frameworks=[
        {"id": "belt", "kind": "multipower", "points": 30, "slots": [power("flight", "2d6", id="fly")]}
    ],
)
FORMS = [
    hero("Wolf", powers=[power("armor", "2d6", id="fur")]),
    hero("Wolf", powers=[power("armor", "3d6", id="fur"), power("summon", id="call", sheet="cub")]),
]


def edited(document, rng, new_id):
    id = rng.choice([item.id for item in document.all_items()])
    options, step = PRESETS[400], Entered("", rng.choice((1, -1)))
    holder = rng.choice([*document.all_powers(), *document.frameworks]).id
    edits = [
        lambda: set_value(document, f"item.{holder}.dice", step, CATALOGUE, options),
        lambda: set_value(document, "stat.int", step, CATALOGUE, options),
        lambda: set_value(document, "item.lore.subject", Entered(new_id), CATALOGUE, options),
        lambda: set_value(document, "item.ring.name", Entered(new_id), CATALOGUE, options),
        lambda: adding.add(document, "charges", CATALOGUE, new_id, to=holder)[0],
        lambda: adding.add(document, "activation-roll", CATALOGUE, new_id, to="belt")[0],
        lambda: arranging.shift(document, id, -5),
        lambda: arranging.remove(document, id, CATALOGUE),
        lambda: replace(document, waivers=() if document.waivers else ("defense",)),
    ]
    try:
        return rng.choice(edits)()
    except Refused:
        return document


@pytest.mark.parametrize("seed", range(4))
def test_whatever_changes_between_two_appraisals(seed):
    rng, memory = Random(seed), PriceMemory()
    versions = [FIXED if seed else with_ids(archetypes(400)[0].hero)]
    terms = {
        "catalogue": [CATALOGUE, DEARER],
        "options": [PRESETS[400], replace(PRESETS[250], modifiers="pip-shift", banned=("flight",))],
        "linked": [{"wolf": wolf, "cub": hero("Cub", extra_stun=n)} for wolf in FORMS for n in (0, 20)],
        "gms_own": [False, True],
        "payer": [None, hero("Payer", waivers=["attack"])],
        "link_faults": [{}, {"wolf": "binned"}, {"cub": "links-back"}],
    }
    asked = {name: choices[0] for name, choices in terms.items()}
    for turn in range(70):
        if rng.random() < 0.4:
            name = rng.choice(list(terms))
            asked[name] = rng.choice(terms[name])
        else:
            versions.append(edited(rng.choice(versions[-2:]), rng, f"n{turn}"))
        assert appraise(versions[-1], **asked, memory=memory) == appraise(versions[-1], **asked)


def test_an_edit_prices_only_what_it_changed():
    memory, blasts = PriceMemory(), [power("energy-blast", "2d6", id=id) for id in "ab"]
    before = appraise(hero(powers=blasts), CATALOGUE, memory=memory)
    after = appraise(hero(powers=[blasts[0], blasts[1] | {"dice": "3d6"}]), CATALOGUE, memory=memory)

    assert after.powers[0] is before.powers[0]
    assert (before.powers[1].cost, after.powers[1].cost) == (30, 45)
