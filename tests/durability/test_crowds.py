import time
from functools import partial
from itertools import count
from threading import Barrier

from django.db import connection
from msgspec.structs import replace

from characters.campaigns import seats
from characters.heroes import placing
from characters.models import Campaign, Hero, Membership
from characters.systems.weghero.campaigns import rulings
from characters.systems.weghero.campaigns.option_changes import change_options
from characters.systems.weghero.stored import document_of
from characters.systems.weghero.writing import write_hero
from encounters.access import Visitor
from encounters.cast import carrying
from encounters.cast.preparing import new_encounter
from rules.engine.weghero.combat.condition import Condition
from rules.engine.weghero.sheet.options import PRESETS
from tests.factories.heroes import HeroFactory
from weghero_site.data_folder import secret_key

CLIENTS = 20
ROUNDS = 2


def test_twenty_clients_on_one_fight_and_one_hero(scene, new_server, at_once):
    servers = [new_server() for _ in range(2 if connection.vendor == "sqlite" else 3)]
    at_once([server.start for server in servers])
    together, acknowledged = Barrier(CLIENTS, timeout=120), []

    def send_twice(number, change):
        """At the same moment and to two processes, as when a slow request is retried."""
        pair = (servers[(number + step) % len(servers)] for step in (0, 1))
        (status,) = set(at_once([partial(scene.send, server, change) for server in pair]))
        assert status == 200 or (status, change.kind) == (409, "attack")
        if status == 200:
            acknowledged.append(change)

    def client(number):
        for _ in range(ROUNDS):
            attack = scene.attack(servers[number % len(servers)])
            together.wait()  # all twenty now hold the same turn
            send_twice(number, attack)
            send_twice(number, scene.edit())
            together.wait()
        send_twice(number, scene.arrival())

    at_once([partial(client, number) for number in range(CLIENTS)])
    assert scene.check(acknowledged) == (CLIENTS * ROUNDS, ROUNDS, CLIENTS)
    scene.check_the_journal_leads_back()
    assert not any("Traceback" in server.output for server in servers)


def test_changes_to_many_heroes_and_fights_at_once_never_deadlock(
    transactional_db, campaign, gm, player, at_once
):
    heroes = HeroFactory.create_batch(3, owner=player, campaign=campaign)
    chair, rounds = Visitor(gm, gm=True), 8
    for name in "AB":
        new_encounter(campaign, name, heroes, chair)

    def fresh(hero):
        return Hero.objects.get(pk=hero.pk)

    def leave_and_return(_):
        seats.leave(Membership.objects.get(campaign=campaign, user=player), player)
        campaign.memberships.create(user=player)
        for hero in reversed(heroes):
            placing.bring_in(fresh(hero), campaign, gm)

    def hand_over(_):
        for hero in reversed(heroes):
            placing.assign(fresh(hero), player, gm)

    def wound(_):
        hurt = [carrying.Aftermath(fresh(hero), Condition(lost=1), "Hurt") for hero in heroes]
        carrying.carry(campaign, hurt, chair)

    def award(number):
        rulings.award(campaign, heroes, 1, "", by=gm, request_id=str(number))

    def reprice(number):
        change_options(Campaign.objects.get(), "Renamed", PRESETS[400 if number % 2 else 250], gm)

    def toughen(draft):
        assert draft.hero.campaign_id == (draft.hero.campaign and draft.hero.campaign.pk)
        draft.document = replace(draft.document, extra_stun=draft.document.extra_stun + 1)

    def edit(_):
        for hero in heroes:
            write_hero(hero.pk, player, toughen)

    jobs = [leave_and_return, hand_over, wound, wound, award, reprice, edit]
    at_once([partial(lambda job: [job(number) for number in range(rounds)], job) for job in jobs])
    assert [document_of(fresh(hero)).extra_stun for hero in heroes] == [rounds] * 3


def test_processes_that_start_together_agree_on_the_secret(tmp_path, at_once, monkeypatch):
    together, numbers = Barrier(8, timeout=60), count()

    def new_secret(_):
        time.sleep(together.wait() / 100)  # all have found none, and they finish one by one
        return str(next(numbers))

    monkeypatch.setattr("secrets.token_urlsafe", new_secret)
    assert len(set(at_once([partial(secret_key, tmp_path)] * 8))) == 1
