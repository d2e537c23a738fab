import pytest

from rules.models import StoredEntry
from rules.systems.weghero.store import current_catalogue
from tests.rules.weghero.admin.test_entry_page import ADD, FROST, LIST, submit, url_of, words
from tests.rules.weghero.admin.test_spreadsheet import confirm, upload

SECOND_FLIGHT = "key,name,section,effect kind,retired\nflight-2,FLIGHT,power,movement,\n"
REFUSED = {
    "key,rate\nflight,-5\n": 'column "rate": This cannot be below 0',
    "key,cost\nflight,-50\n": 'column "cost": This cannot be below 0',
    "key,most\nflight,-1\n": 'column "most": This cannot be below 0',
    "key,cost\nfocus,0.5\n": 'column "cost": A limitation’s value is below 0',
    SECOND_FLIGHT: 'Row 2, column "name": The power "flight" is already called Flight',
    "key,name\narmor,Flight\n": "is already called Flight",
    "key,option key,name\nflight,a,Loops\nflight,b,loops\n": 'Row 3, column "name": It already has an option',
}


@pytest.mark.parametrize("rows", REFUSED)
def test_a_price_of_the_wrong_sign_or_a_name_in_use_is_refused(editor, rows):
    [problem] = upload(editor, rows).context["problems"]
    assert REFUSED[rows] in problem


def test_a_retired_entry_gives_up_its_name(editor):
    confirm(editor, upload(editor, SECOND_FLIGHT + "flight,Flight,power,movement,yes\n"))
    assert current_catalogue(None)["flight-2"].offered


def test_the_entrys_own_page_refuses_them_too(editor, campaign):
    assert "cannot be below 0" in submit(editor, url_of("flight"), rate="-5").text
    submit(editor, ADD, **FROST, everywhere="named", campaigns=[campaign.pk])
    assert "already called Frost Lance" in submit(editor, ADD, **FROST, key="another").text


def test_a_name_that_was_given_up_and_taken_is_not_offered_again(editor):
    confirm(editor, upload(editor, SECOND_FLIGHT + "flight,Flight,power,movement,yes\n"))
    sent = {"action": "offer_again", "_selected_action": StoredEntry.objects.get(key="flight").pk}
    assert 'Flight: The power "flight-2" is already called' in words(editor.post(LIST, sent, follow=True))


def test_only_a_new_row_needs_its_name_and_section_filled_in(editor):
    rows = "key,name,section,cost\nflight,,,2\nlong-arm,Long Arm,advantage,0.25\n"
    [problem] = upload(editor, rows + "Total,,,2.25\n").context["problems"]
    assert problem.startswith('Row 4, column "key": There is no entry "total".')
    confirm(editor, upload(editor, rows))
    catalogue = current_catalogue(None)
    assert (catalogue["flight"].name, catalogue["flight"].cost, "long-arm" in catalogue) == (
        "Flight",
        2,
        True,
    )
