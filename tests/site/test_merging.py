import json

import pytest
from django import forms
from hypothesis import given
from hypothesis import strategies as st

from weghero_site.common.merging.forms import MergingForm
from weghero_site.common.merging.texts import ON_ONE_LINE, merged


@pytest.mark.parametrize(
    ("was", "mine", "theirs", "both"),
    [
        ("", "Mine", "Theirs", "Theirs\nMine"),
        ("Old", "Old\nMine", "Old\nTheirs", "Old\nTheirs\nMine"),
        ("Old", "Old\r\nMine\r\n", "Theirs\nOld", "Theirs\nOld\nMine"),
        ("Likes cats.", "Likes cats. And dogs.", "Likes cats.\nOwes $5.", "Likes cats. And dogs.\nOwes $5."),
        ("Likes cats.", "Likes cats. And dogs.", "Likes cats. Rich.", "Likes cats. Rich. And dogs."),
        ("A red cape, no mask", "A blue cape, no mask", "A red cape, no hood", "A blue cape, no hood"),
        ("1\nA red cape\n2", "1\nA blue cape\n2", "1\nA green cape\n2", "1\nA green cape\nA blue cape\n2"),
        ("One\nTwo\nThree", "One\nThree", "One\nTwo\nThree\nFour", "One\nThree\nFour"),
        ("One\nTwo\nThree", "One\nThree", "One\nTwo, or so\nThree", "One\nTwo, or so\nThree"),
        ("One\nTwo", "", "One\nTwo\nThree", "Three"),
        ("Teh end", "The end\nMine", "The end", "The end\nMine"),
        ("Old", "Old", "New", "New"),
        ("Old", "New", "Old", "New"),
    ],
)
def test_both_changes_are_kept(was, mine, theirs, both):
    assert merged([was], mine, theirs) == both


def test_two_names_stay_on_one_line():
    assert merged(["Zip"], "Zap", "Zoom", ON_ONE_LINE) == "Zoom / Zap"


@pytest.mark.parametrize(
    ("stored", "result"),
    [
        ("Old", "Old, and more still"),
        ("Old, and more", "Old, and more still"),
        ("Theirs\nOld", "Theirs\nOld, and more still"),
        ("Theirs\nOld, and more", "Theirs\nOld, and more still"),
    ],
)
def test_an_earlier_draft_goes_in_once_whether_or_not_it_was_saved(stored, result):
    assert merged(["Old", "Old, and more"], "Old, and more still", stored) == result


@st.composite
def edited(draw, words, mark):
    words = list(words)
    for number in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 3))] = draw(st.sampled_from([[], [f"{mark}{number}"], ["\n"]]))
    return " ".join(words)


@given(st.data(), st.lists(st.sampled_from(["a", "b", "c", ".", "\n"]), max_size=15))
def test_no_word_that_either_added_is_lost(data, words):
    mine, theirs = data.draw(edited(words, "mine")), data.draw(edited(words, "theirs"))
    both = merged([" ".join(words)], mine, theirs)
    assert [word for word in f"{mine} {theirs}".split() if len(word) > 1 and word not in both] == []


def test_the_longest_texts_merge():
    was = "\n".join(f"{number % 7}" for number in range(24_000))
    both = merged([was], f"Mine\n{was}\nand mine", was.replace("3", "three"))
    assert all(words in both for words in ("Mine", "and mine", "three"))


class Options(MergingForm):
    name = forms.CharField(max_length=12)
    points = forms.IntegerField()
    wild = forms.BooleanField(required=False)
    banned = forms.MultipleChoiceField(choices=[(key, key) for key in "abcd"], required=False)


OPENED = {"name": "Old", "points": 100, "wild": False, "banned": ("a", "b")}


def posted(stored, **typed):
    data = OPENED | {"opened_with": Options(initial=OPENED)["opened_with"].value()} | typed
    return Options(data, initial=OPENED | stored)


def test_a_form_left_open_saves_only_what_its_user_changed():
    form = posted({"name": "New", "wild": True, "banned": ("b", "c")}, points=150, banned=["a", "d"])
    assert form.is_valid()
    assert form.cleaned_data == {"name": "New", "points": 150, "wild": True, "banned": ["c", "d"]}


def test_a_form_keeps_two_names_or_shows_both():
    form = posted({"name": "New"}, name="Mine")
    assert (form.is_valid(), form.cleaned_data["name"]) == (True, "New / Mine")
    assert "changed this to “Newer”" in posted({"name": "Newer"}, name="All mine").errors["name"][0]


@pytest.mark.parametrize(
    "opened_with",
    ["", "[1]", pytest.param("9" * 60_000, id="digits"), json.dumps({"name": 5, "banned": 5, "other": 1})],
)
def test_a_form_that_does_not_say_how_it_began_saves_all_that_it_has(opened_with):
    form = posted({"points": 5}, opened_with=opened_with)
    assert (form.is_valid(), form.cleaned_data["points"]) == (True, 100)
