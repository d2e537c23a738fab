import gzip
import json

import pytest
from django.urls import reverse

from characters.models import Campaign
from encounters.campaign_file.whole import import_campaign
from encounters.models.notebook import MAX_TEXT
from encounters.notebook.notes import add_note
from rules.engine.core.refusal import Unreadable
from tests.encounters.notebook.pad import Pad, browser, picture
from tests.factories.campaign_files import export_campaign
from tests.factories.campaigns import MembershipFactory
from tests.factories.encounters import EncounterFactory


@pytest.fixture
def file(campaign, gm):
    pad = Pad(campaign, gm)
    EncounterFactory(campaign=campaign, name="Bank")
    pier = EncounterFactory(campaign=campaign, name="Pier")
    letter = add_note(campaign, "Letter", "Come alone.", picture=picture())
    pad.show(add_note(campaign, "Map", "The café ☕", encounter=pier))
    pad.show(letter)
    pad.do("save", letter, text="It is a trap.")
    pad.upload(letter, picture("blue"))
    pad.do("before", add_note(campaign, "Plot", "Kite did it."), neighbor=letter.pk)
    pad.show(old := add_note(campaign, "Old"))
    pad.do("withdraw", old)
    pad.do("delete", old)
    pad.do("show-again", letter)
    return json.loads(gzip.decompress(export_campaign(campaign, gm)))


def imported(file, user):
    return import_campaign(json.dumps(file).encode(), user).campaign


def test_notes_and_handouts_arrive_as_they_stood(file, stranger):
    new = imported(file, stranger)
    assert list(new.notes.filter(encounter=None).values_list("title", "text", "deleted")) == [
        ("Plot", "Kite did it.", False),
        ("Letter", "It is a trap.", False),
        ("Old", "", True),
    ]
    assert new.encounters.get(name="Pier").notes.get().text == "The café ☕"
    assert list(new.handouts.shown().values_list("note__title", "text", "on_screen")) == [
        ("Letter", "Come alone.", True),
        ("Map", "The café ☕", False),
    ]
    letter, player = new.handouts.first(), browser(MembershipFactory(campaign=new).user)
    assert {each.key for each in new.note_pictures.all()} == {letter.picture, letter.note.picture}
    assert player.get(reverse("encounters:handout_picture", args=[new.pk, letter.key])).status_code == 200

    log = reverse("encounters:table_export", args=[new.pk])
    assert [title in player.get(log).text for title in ("Letter", "Plot", "Old")] == [True, False, False]
    Pad(new, stranger).do("withdraw", letter.note)
    assert "Letter" not in player.get(log).text


def test_a_file_from_before_notes_still_opens(file, stranger):
    del file["notebook"], file["log"]
    assert not imported(file, stranger).notes.exists()


def test_a_damaged_notebook_is_refused_with_its_cause_and_stores_nothing(file, stranger):
    book = file["notebook"]
    first, second = book["handouts"]
    for damage, cause in [
        ({"pictures": {}}, "A picture is missing"),
        ({"pictures": dict.fromkeys(book["pictures"], "AAAA")}, "in the notes"),
        ({"notes": [{"encounter": 2}] * 4}, "an encounter that is not there"),
        ({"notes": [{"text": "a" * (MAX_TEXT + 1)}] * 4}, "20000"),
        ({"notes": []}, "note is not there"),
        ({"handouts": [first, second | {"note": first["note"]}]}, "two handouts"),
        ({"handouts": [first, second | {"key": first["key"]}]}, "one key"),
        ({"handouts": [first | {"on_screen": True}, second]}, "on the TV"),
        ({"handouts": [first | {"key": "0" * 16}]}, "in the log once"),
        ({"handouts": [first | {"key": ""}]}, "in the log once"),
    ]:
        with pytest.raises(Unreadable, match=cause):
            imported(file | {"notebook": book | damage}, stranger)
    assert Campaign.objects.count() == 1
