import json

from characters.importers.reading import read_character
from rules.engine.megs.methods import Method


def test_the_method_counts_in_any_letter_case():
    file = {"format": "megs/1", "name": "Kite", "campaign": {"method": " Underground "}}
    block = read_character(json.dumps(file).encode(), "kite.json").hero
    assert block.campaign.method is Method.UNDERGROUND
