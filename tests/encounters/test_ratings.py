import json

import msgspec
import pytest
from django.urls import reverse
from msgspec.structs import replace

from characters.systems.weghero.writing import write_hero
from encounters.forecast import pool, ratings, worker
from rules.engine.core.refusal import Refused
from rules.engine.weghero.sheet.options import PRESETS
from tests.encounters import in_process
from tests.factories.heroes import HeroFactory, arc_lamp
from weghero_site.cli import main


@pytest.fixture
def hero(campaign, gm, player, client, monkeypatch):
    """The duels are played in this process, one with each archetype."""
    monkeypatch.setattr(ratings.POOL, "advance", in_process.advance)
    monkeypatch.setattr(ratings, "DUELS", 1)
    monkeypatch.setattr(ratings, "LATER_SECONDS", 60)
    campaign.set_options(PRESETS[250])
    campaign.save()
    client.force_login(gm)
    ratings.KEPT.clear()
    yield HeroFactory(owner=player, campaign=campaign, document=replace(arc_lamp(), name="<b>Arc</b>"))
    ratings.KEPT.clear()


def ask(client, hero):
    return client.get(reverse("encounters:hero_rating", args=[hero.pk]))


def run_of(reply):
    return reply.context["rated"][0].run


def test_the_page_gives_the_commands_figure_however_it_is_batched(
    client, hero, monkeypatch, tmp_path, capsys
):
    monkeypatch.setattr(ratings, "LATER_SECONDS", 0)
    replies = [ask(client, hero) for _ in range(9)]
    assert ["hx-get" in reply.text for reply in replies] == [True] * 8 + [False]
    (tmp_path / "hero.json").write_bytes(msgspec.json.encode(hero.document))
    main(["rate", str(tmp_path / "hero.json"), "--fights=1", "--json"])
    assert dict(replies[-1].context["rated"][0].against) == json.loads(capsys.readouterr().out)["against"]


def test_an_edit_or_an_option_never_shows_the_old_figure(client, hero, campaign, player, monkeypatch):
    assert run_of(ask(client, hero)).done
    monkeypatch.setattr(ratings.POOL, "advance", lambda *batch: None)
    assert run_of(ask(client, hero)).done

    campaign.set_options(replace(PRESETS[250], wounds="classic"))
    campaign.save()
    assert run_of(ask(client, hero)).rating.played == 0

    campaign.set_options(PRESETS[250])
    campaign.save()
    write_hero(
        hero.pk, player, lambda draft: setattr(draft, "document", replace(draft.document, extra_stun=1))
    )
    reply = ask(client, hero)
    assert run_of(reply).rating.played == 0
    assert "Waiting for a forecast" in reply.text


def test_the_party_is_rated_one_hero_a_request_and_the_gms_own_are_left_out(client, hero, campaign, gm):
    HeroFactory(campaign=campaign)
    HeroFactory(owner=gm, campaign=campaign, gms_own=True)
    replies = [client.get(reverse("encounters:party_ratings", args=[campaign.pk])) for _ in range(2)]
    assert [sorted(each.run.done for each in reply.context["rated"]) for reply in replies] == [
        [False, True],
        [True, True],
    ]
    assert "&lt;b&gt;Arc" in replies[1].text


@pytest.mark.parametrize("how", ["refused", "slow"])
def test_a_monstrous_sheet_is_given_up_on(client, hero, monkeypatch, how):
    def refuse(*batch):
        raise Refused(worker.TOO_LONG)

    if how == "refused":
        monkeypatch.setattr(ratings.POOL, "advance", refuse)
    else:
        monkeypatch.setattr(ratings, "LATER_SECONDS", 0)
        monkeypatch.setattr(ratings, "MOST_SECONDS", 1e-9)
    reply = ask(client, hero)
    assert "too many dice or powers" in reply.text
    assert "hx-get" not in reply.text


def test_a_sheet_is_not_blamed_when_the_workers_fail(client, hero, monkeypatch):
    def fail(*batch):
        raise pool.NoAnswer

    with monkeypatch.context() as patch:
        patch.setattr(ratings.POOL, "advance", fail)
        reply = ask(client, hero)
    assert "interrupted" in reply.text
    assert "hx-get" not in reply.text
    assert run_of(ask(client, hero)).has_figure


def test_only_the_gms_pages_ask_for_it(client, hero, campaign, player):
    pages = reverse("characters:party", args=[campaign.pk]), reverse("characters:review", args=[hero.pk])
    assert all("/rating" in client.get(page).text for page in pages)
    client.force_login(player)
    assert not any("/rating" in client.get(page).text for page in pages)
