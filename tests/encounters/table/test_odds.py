"""The odds summary and advice, as each seat is sent them. Arc Lamp is up, with OCV 3d6+2 and Arc 4d6."""

import html
import re

import pytest

from rules.engine.fight.roster import Edit
from rules.engine.fight.rulings import Harm
from rules.engine.weghero.fighter import Split
from tests.encounters.table.browsing import Browser


def look(sitting, **choices):
    browser = Browser(sitting.user)
    key = browser.get("live", sitting.pk).context["panel"].turn.key
    plan = {f"plan-{name}": value for name, value in {"for": key, **choices}.items()}
    return browser.get("live", sitting.pk, **plan)


def figures(response):
    return {
        label: value for value, label in re.findall(r'class="big">(.*?)</span> <small>(.*?)<', response.text)
    }


def test_the_gm_sees_the_odds_of_an_attack_and_no_advice_until_asked(table):
    response = look(table.gm, foe=table.gm["Dredger"])
    # By icepool: 3d6+2 against DCV 2d6, then 4d6 against ED 3d6.
    assert (figures(response)["to hit"], figures(response)["STUN on a hit"]) == ("94%", "4.1")
    assert "of hits knock out" in figures(response)
    assert 'class="advice"' not in response.text


def test_every_action_on_offer_can_be_drawn_with_advice_asked_for(table):
    turn = look(table.gm).context["panel"].turn
    for choice in (*turn.handy, *turn.more):
        panel = look(table.gm, option=choice.option.key, advice="on").context["panel"]
        assert bool(panel.odds and panel.odds.figures) == bool(panel.rolls), choice.option.key


def test_a_player_gets_no_odds_or_advice_from_a_foes_hidden_numbers(table):
    before = look(table.priya, foe=table.gm["Dredger"], advice="on")
    assert "No odds" in before.text
    assert not figures(before)
    assert not re.search(r'class="(spark|advice)"|TakeLine|plan-advice', before.text)


def test_a_player_gets_both_once_the_foe_is_revealed(table):
    table.gm.play(Edit(who=table.gm["Dredger"], revealed=True))
    response = look(table.priya, foe=table.gm["Dredger"], advice="on")
    assert figures(response) == figures(look(table.gm, foe=table.gm["Dredger"]))
    assert "TakeLine" in response.text


def test_one_concealed_target_among_several_hides_the_odds(table):
    response = look(table.priya, option=":awe", foe=[table.gm["Bulwark"], table.gm["Dredger"]])
    assert "No odds" in response.text
    assert "take effect" not in response.text
    assert "take effect" in look(table.priya, option=":awe", foe=table.gm["Bulwark"]).text


@pytest.mark.parametrize("seat", ["gm", "priya"])
def test_a_line_is_one_click_and_one_undo(table, seat):
    table.gm.play(Edit(who=table.gm["Dredger"], revealed=True))
    sitting, before = getattr(table, seat), table.gm.fight
    text = look(sitting, foe=table.gm["Dredger"], advice="on").text
    presses = [html.unescape(each) for each in re.findall(r'value="([^"]*TakeLine[^"]*)"', text)]
    press = next(each for each in presses if '"actions":2,"split":[1,2,1]' in each)
    assert Browser(sitting.user).post("command", sitting.pk, press=press).status_code == 200
    assert table.gm.combatant("Arc Lamp").condition.split == Split(1, 2, 1)
    assert table.gm.fight.clock.declared[table.gm["Arc Lamp"]] == 2
    sitting.undo()
    assert table.gm.fight == before


def test_a_recovery_stops_at_what_was_lost(table):
    table.gm.play(Harm(targets=(table.gm["Arc Lamp"],), meter="stun", amount=2))
    assert figures(look(table.gm, option=":recover")) == {"STUN back": "2.0"}


def test_a_pause_for_damage_shows_the_odds_given_the_hit(table):
    planned = look(table.gm, foe=table.gm["Dredger"])
    table.gm.play(planned.context["panel"].command, {"ocv": 30})
    given = {label: value for label, value in figures(planned).items() if label != "to hit"}
    assert figures(Browser(table.gm.user).get("live", table.gm.pk)) == given
