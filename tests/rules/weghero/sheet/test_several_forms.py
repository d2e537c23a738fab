from rules.data import built_in_catalogue
from rules.engine.weghero.combat.using import ChangeForm
from rules.engine.weghero.sheet.appraise import appraise
from tests.factories.heroes import hero_file
from tests.rules.fight.game import Game


def test_each_form_of_one_multiform_can_be_taken_in_a_fight():
    power = {
        "id": "m",
        "key": "multiform",
        "sheet": "wolf",
        "other_sheets": ["bear"],
        "adders": {"number": 1},
    }
    forms = {"wolf": hero_file("Wolf", stats={"str": "3d6"}), "bear": hero_file("Bear", stats={"str": "5d6"})}
    fighter = appraise(hero_file("A", powers=[power]), built_in_catalogue(), linked=forms).fighter
    game, strengths = Game(A=fighter), []
    for ability in fighter.abilities:
        game.do(ChangeForm, form=ability.id)
        strengths.append(game.pool("A", "str"))
        game.skip()
    assert strengths == ["3d6", "5d6"]
