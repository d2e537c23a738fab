"""A sheet with too much to draw or price at once shows the rest when it is asked for."""

import re

import pytest

LIMITS = [{"name": f"Limit {n}", "value": "-1/4"} for n in range(30)]


def blasts(count):
    return [
        {
            "id": f"p{n}",
            "key": "energy-blast",
            "modifiers": [{"id": f"m{n}-{at}", **one} for at, one in enumerate(LIMITS)],
        }
        for n in range(count)
    ]


def test_a_few_hundred_modifiers_are_all_drawn(open_sheet):
    assert len(re.findall(r'data-item="m\d', open_sheet(powers=blasts(16)).get().text)) == 16 * 30


@pytest.mark.parametrize("opened", ["p3", "m3-7"])
def test_with_more_only_the_open_power_shows_its_own(open_sheet, opened):
    tab = open_sheet(powers=blasts(17))
    assert tab.get().text.count(">30 modifiers</button>") == 17

    page = tab.post(f"open/{opened}/").text
    assert re.findall(r'data-item="(m[\d-]+)"', page) == [f"m3-{at}" for at in range(30)]
    assert f'id="editor-{opened}"' in page


def test_a_search_prices_the_first_ready_made_powers_and_still_offers_the_rest(open_sheet):
    def prices(tab):
        return re.findall(r'class="price">([^<]*)<', tab.get("find/", q="fire").text)

    usual, huge = prices(open_sheet()), prices(open_sheet(powers=blasts(60)))
    assert len(huge) == len(usual)
    assert 0 < len([*filter(None, huge)]) < len([*filter(None, usual)])


def test_a_long_list_of_problems_says_how_many_more_there_are(open_sheet):
    page = open_sheet(powers=[{"key": "drain"}] * 110).get().text
    more = int(re.search(r"And (\d+) more\.", page)[1])
    assert more >= 10
    assert page.count("Choose what Drain lowers.</button>") == 100
