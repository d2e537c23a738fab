from difflib import get_close_matches

import pytest

from rules.data import built_in_catalogue
from rules.engine.core.words import did_you_mean


@pytest.mark.parametrize("word", ["energy-blst", "thgilf", "armour", "ab", "x", "", "9999", "drain " * 9])
def test_the_word_that_was_meant_is_the_one_that_difflib_finds(word):
    known = [entry.key for entry in built_in_catalogue()]
    nearest = get_close_matches(word, known, n=1, cutoff=0.3)
    assert did_you_mean(word, known) == "".join(f' Did you mean "{each}"?' for each in nearest)
