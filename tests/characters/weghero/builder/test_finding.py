import re

import pytest


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("second form", "Multiform"),
        ("other form", "Multiform"),
        ("french", "Language"),
        ("Latin", "Language"),
    ],
)
def test_a_players_own_words_find_the_entry(open_sheet, query, first):
    assert re.search("<strong>(.*?)</strong>", open_sheet().get("find/", q=query).text)[1] == first


@pytest.mark.parametrize(("query", "subject"), [("french", "French"), ("speak", "")])
def test_a_language_found_by_its_name_has_that_name(open_sheet, query, subject):
    tab = open_sheet()
    tab.add("language", q=query)
    assert [skill.subject for skill in tab.sheet.hero.named_skills] == [subject]
