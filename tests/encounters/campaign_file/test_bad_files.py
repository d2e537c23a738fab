import gzip
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.models import Campaign, Hero
from characters.systems.weghero.sheets import sheet_of
from encounters.campaign_file import shapes, writing
from encounters.campaign_file.whole import import_campaign
from encounters.storage.reading import fight_of
from rules.engine.core.refusal import Unreadable
from tests.factories.campaign_files import export_campaign


@pytest.fixture
def data(saga, gm):
    return export_campaign(saga.campaign, gm)


@pytest.fixture
def file(data):
    return json.loads(gzip.decompress(data))


def upload(client, user, data):
    client.force_login(user)
    return client.post(reverse("encounters:import_campaign"), {"file": SimpleUploadedFile("a.gz", data)})


def test_a_bad_file_gets_its_cause_beside_the_field_and_stores_nothing(data, client, stranger, monkeypatch):
    text = gzip.decompress(data)
    monkeypatch.setattr(shapes, "MAX_FILE_BYTES", 200_000)
    monkeypatch.setattr(shapes, "MAX_UNPACKED_BYTES", 400_000)
    for bad, cause in [
        (b"", "The file is empty."),
        (data[:-200], "cut short"),
        (data[:-4], "cut short"),
        (text[:-200], "cut short"),
        (data[:500] + b"\x00" * 9 + data[509:], "damaged"),
        (b"%PDF-1.7 \xff\xfe\xfd", "not a campaign file"),
        (gzip.compress(b"<CHARACTER/>"), "not a campaign file"),
        (b'{"a":' * 30_000, "not a campaign file"),
        (b'{"format": "weghero/1", "name": "Arc Lamp"}', "Import it on the Heroes page"),
        (b'{"format": "weghero-campaign/3", "anything": 1}', "is newer than"),
        (text.replace(b'"system":"weghero"', b'"system":"chess"'), "this release does not"),
        (text.replace(b"Noor", rb"No\u0000or"), "a character that is not text"),
        (b" " * 200_001, "too large"),
        (gzip.compress(b" " * 400_001), "Unpacked, the most is"),
    ]:
        assert cause in upload(client, stranger, bad).context["form"].errors["file"][0], bad[:40]
    assert (Campaign.objects.count(), Hero.objects.count()) == (1, 2)


@pytest.mark.parametrize(
    "limit", ["MAX_FILE_BYTES", "MAX_UNPACKED_BYTES", "MAX_CHARACTERS", "MAX_ENCOUNTERS"]
)
def test_no_file_is_exported_that_could_not_be_imported(saga, gm, client, monkeypatch, limit):
    monkeypatch.setattr(writing if limit == "MAX_CHARACTERS" else shapes, limit, 0)
    client.force_login(gm)
    page = client.get(reverse("encounters:export_campaign", args=[saga.campaign.pk]), follow=True)
    assert "its file could not be imported. Nothing was exported." in page.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_was_unpacked_and_saved_again_is_the_same(file, stranger, encoding):
    file["name"] = "Hafenwacht Süd"
    text = json.dumps(file, indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    new = import_campaign(text.encode(encoding), stranger).campaign
    assert (new.name, sheet_of(new.heroes.first()).total) == ("Hafenwacht Süd", 219)


def put(file, path, value):
    """A step of * is the first key of an object."""
    *steps, last = path.split(".")
    for step in steps:
        file = (
            next(iter(file.values())) if step == "*" else file[int(step) if isinstance(file, list) else step]
        )
    file[last] = value


FIGHT, JOURNAL = "encounters.0.fight", "encounters.0.journal"
DAMAGE = [
    ("options.stun_per_pip", 0, "the options"),
    ("characters.0.history.0.document.stats", {"str": "lots"}, "not a die code"),
    ("characters.0.history.0.document.format", "weghero/2", "is newer"),
    ("characters.0.history.1.number", 1, "out of order"),
    ("characters.0.reviews.0.revision", 99, "a version that is not there"),
    ("characters.0.portrait", "PHN2Zy8+", "not a JPEG"),
    ("characters.1.key", "c1", "the key of an earlier one"),
    ("awards.0.points", -1, "awards"),
    ("wounds.0.character", "c9", "nobody"),
    (f"{FIGHT}.order", ["ghost"], "order of play"),
    (f"{FIGHT}.clock.up", "ghost", "a combatant who is not in it"),
    (f"{FIGHT}.combatants.*.sheet", "ghost", "no sheet"),
    (f"{FIGHT}.combatants.*.owner", "ghost", "made by nobody"),
    (f"{FIGHT}.sheets.*.stats.str", 10**8, "far too large"),
    (f"{FIGHT}.sheets.*.abilities.0.effects", [], "has no effect"),
    (f"{JOURNAL}.3.step.combatants.*.sheet", "ghost", "no sheet"),
    (f"{JOURNAL}.3.step.fields", {"__class__": 1}, "do not fit together"),
    (f"{FIGHT}.sheets.*.skills", {}, "lacks a skill"),
    (f"{FIGHT}.sheets.*.combat_levels", -5, "combat levels"),
    (f"{FIGHT}.combatants.*.effects", [{"kind": "shaken", "label": "Shaken"}], "no penalty"),
    *(
        (f"{FIGHT}.combatants.*.effects", [{"kind": kind, "label": "It", **more}], cause)
        for kind, more, cause in [
            *((kind, {}, "no source") for kind in ("borrowed", "environment", "fooled", "continuing")),
            ("shielding", {}, "nobody else"),
            ("located", {"other": "ghost"}, "a combatant who is not in it"),
            ("aided", {}, "one trait"),
        ]
    ),
    (f"{FIGHT}.sheets.*.abilities.0.bonuses", [["ocv", 90_000, 1]], "far too large"),
    (f"{FIGHT}.combatants.*.condition.built_up", {"a/b": 10**8}, "far too large"),
    (f"{FIGHT}.sheets.*.abilities.0.play", {"explosion": -1}, "below 0"),
    (
        f"{FIGHT}.sheets.*.drawbacks",
        [{"id": "d", "name": "D", "play": {"side_effect": 10**8}}],
        "far too large",
    ),
    (f"{JOURNAL}.3.story.events", [{"kind": "harm", "amount": 3}], "happened to nobody"),
    (f"{JOURNAL}.3.story.rolls", [], "a roll that was not made"),
    ("encounters.0.undone.0.step.fields", {"order": []}, "order of play"),
]


def test_damage_anywhere_is_named_and_stores_nothing(file, stranger):
    for path, value, cause in DAMAGE:
        put(damaged := json.loads(json.dumps(file)), path, value)
        with pytest.raises(Unreadable, match=cause):
            import_campaign(json.dumps(damaged).encode(), stranger)
    assert (Campaign.objects.count(), Hero.objects.count()) == (1, 2)


def test_references_and_account_ids_in_a_file_lead_nowhere(saga, file, gm, player):
    theirs = saga.foe.reference
    put(file, "characters.1.key", theirs)
    put(file, "characters.0.history.2.document.powers", [{"key": "multiform", "sheet": saga.hero.reference}])
    for combatant in (f"{FIGHT}.combatants.*", f"{JOURNAL}.3.step.combatants.*"):
        put(file, f"{combatant}.source", theirs)
        put(file, f"{combatant}.player", player.pk)
    new = import_campaign(json.dumps(file).encode(), gm).campaign
    encounter = new.encounters.get()
    stored = repr([encounter.snapshot, *encounter.entries.values_list("before", "after")])
    assert theirs not in stored
    assert '"player"' not in stored
    assert {each.player for each in fight_of(encounter).combatants.values()} == {None}
    assert sheet_of(new.heroes.first()).powers[0].ability.body is None


def test_a_name_stays_text_in_the_header_and_on_the_page(saga, gm, client):
    Campaign.objects.update(name='../"Süd"\r\nX-Evil: <b>1</b>')
    client.force_login(gm)
    response = client.get(reverse("encounters:export_campaign", args=[saga.campaign.pk]))
    name = "s%C3%BCd-x-evil-b1b.campaign.json.gz"
    assert response["Content-Disposition"] == f"attachment; filename*=utf-8''{name}"
    assert "Content-Encoding" not in response
    page = client.get(upload(client, gm, response.getvalue()).url).text
    assert "Arc Lamp was Priya’s" in page
    assert "<b>1" not in page
