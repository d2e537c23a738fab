import pytest

from rules.rulebook.contents import BOOKS
from rules.rulebook.search import find_rules


@pytest.mark.parametrize(
    ("book", "query", "anchor"),
    [
        ("weghero", "grabbing", "grab"),
        ("weghero", "grabbed", "grab"),
        ("weghero", "blocking", "block"),
        ("weghero", "pushing", "push"),
        ("weghero", "how does dodging work", "dodge"),
        ("weghero", "haymakers", "haymaker"),
        ("weghero", "dying", "wounds"),
        ("weghero", "aborted", "abort"),
        ("megs", "knockback", "megs-knockback"),
        ("megs", "death", "megs-conditions"),
        ("megs", "recovering", "megs-recovery"),
    ],
)
def test_any_form_of_a_word_finds_its_rule_first(book, query, anchor):
    assert find_rules(query, book=BOOKS[book])[0].rule.anchor == anchor
