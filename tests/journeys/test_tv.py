from playwright.sync_api import expect

from encounters.demo import create_demo
from encounters.models import Screen
from rules.engine.fight.roster import Join
from rules.engine.fight.rulings import Harm
from rules.engine.fight.state import Side
from rules.engine.fight.turns import Start
from tests.factories.encounters import Sitting
from tests.journeys.visitors import MOTION

PARTS = ".tv-order > li, .board, .tv-turn, .comic .result, .stakes"
CUT_OFF = """parts => [...document.querySelectorAll(parts)].filter(each => {
    const box = each.getBoundingClientRect();
    return box.bottom > innerHeight || box.right > innerWidth || box.height < 20;
}).map(each => each.className)"""


def test_thirty_combatants_and_a_board_fit_the_tv(site, gm):
    fight = Sitting(create_demo(gm), gm)
    rat = fight.combatant("Wharf rat 1")
    name = "A thug with a name that goes on and on " * 2
    fight.play(Join(sheet=fight.fight.sheets[rat.sheet], name=name, side=Side.FOES, copies=21))
    fight.play(Start())
    screen = Screen.objects.create(campaign=fight.encounter.campaign)
    tv = site.open(path=screen.get_absolute_url(), **MOTION)
    expect(tv.locator(".tv-order > li")).to_have_count(30)
    fight.play(Harm(targets=(rat.id,), meter="stun", amount=50))
    expect(tv.locator(".comic .sound")).to_have_text("K.O.!")
    for width, height in ((1280, 720), (1920, 1080)):
        tv.set_viewport_size({"width": width, "height": height})
        assert tv.evaluate(CUT_OFF, PARTS) == []
    assert tv.evaluate("getComputedStyle(document.querySelector('.sound')).animationName") == "burst"
    tv.emulate_media(reduced_motion="reduce")
    assert tv.evaluate("getComputedStyle(document.querySelector('.sound')).animationName") == "none"
