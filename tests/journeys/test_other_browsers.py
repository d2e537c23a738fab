"""A short evening in real Firefox and real WebKit, which is Safari's engine."""

from io import BytesIO

import pytest
from django.conf import global_settings
from django.urls import reverse
from pypdf import PdfReader

from encounters.systems import TRACKER_PLUGINS
from rules.engine.fight.roster import Join
from rules.engine.fight.state import Side
from rules.engine.fight.turns import Start
from tests.factories.accounts import PASSWORD
from tests.factories.encounters import EncounterFactory, Sitting
from tests.factories.heroes import HeroFactory, arc_lamp
from tests.journeys.other_browsers.launching import firefox, webkit
from tests.journeys.other_browsers.window import eventually
from tests.journeys.server import ROOT

pytestmark = pytest.mark.integration


@pytest.fixture
def url(transactional_db, serve, settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS  # as the server has them
    return serve(settings.DATA_DIR).url


@pytest.fixture(params=[firefox, webkit])
def window(request, tmp_path):
    """How its screen was left shows in test-results."""
    (tmp_path / "browser").mkdir()
    with request.param(tmp_path / "browser") as window:
        yield window
        (ROOT / "test-results").mkdir(exist_ok=True)
        window.screenshot(ROOT / "test-results" / f"{request.param.__name__}.png")


def test_signing_in_building_fighting_and_printing(url, window, gm, campaign):
    hero = HeroFactory(owner=gm, campaign=campaign, document=arc_lamp())
    window.arrive(url + reverse("accounts:sign_in"))
    window.click("[name=username]")
    window.enter(f"Morgan\t{PASSWORD}")
    window.expect(".account-name", "Morgan")

    window.arrive(url + hero.get_absolute_url())
    type_and_step(window)

    sitting = fight_of(hero, gm)
    window.arrive(url + sitting.encounter.get_absolute_url())
    reorder_and_attack(window, *(f"#place-{sitting[name]}" for name in ("Dredger", "Pilot")))

    window.arrive(url + reverse("characters:print_hero", args=[hero.pk]))
    window.expect(".paper[data-pages] h1", "Arc Lamp", quality="textContent")
    (page,) = PdfReader(BytesIO(window.pdf())).pages
    assert "Overconfident" in page.extract_text()
    assert window.errors() == []


def type_and_step(window):
    """Arc Lamp has 25 STUN, which typing replaces. A field's default value is what the server sent."""
    stun = "input[aria-label=STUN]"
    window.click(stun)
    window.enter("30")
    window.expect(stun, "30", quality="defaultValue")
    window.click("[aria-label='Raise STUN']")
    window.expect(stun, "31", quality="defaultValue")


def fight_of(hero, gm):
    sitting = Sitting(EncounterFactory(campaign=hero.campaign), gm)
    sitting.add(hero, initiative=20)
    for name, initiative in (("Dredger", 15), ("Pilot", 10)):
        stock, _ = TRACKER_PLUGINS["weghero"].read_thug(
            f"{name}: DCV 2d6, def 2d6, STUN 20", sitting.fight.rules
        )
        sitting.play(Join(sheet=stock.sheet(), name=name, side=Side.FOES, initiative=initiative))
    sitting.play(Start())
    return sitting


def reorder_and_attack(window, dredger, pilot):
    window.drag_above(f"{pilot} .name", dredger)
    window.expect(".place .name", "Arc Lamp", "Pilot", "Dredger")
    window.click(f"{dredger} .name")
    window.expect(".place.aimed .name", "Dredger")
    # 10 beats 8, and 13 − 8 is 5 STUN.
    window.click("#turn .pool input")
    window.enter("10\t8\t13\t8")
    eventually(lambda: "15 / 20" in " ".join(window.read(dredger)[0].split()))
