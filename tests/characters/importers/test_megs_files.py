import json

from characters.importers.reading import read_character
from rules.data import built_in_catalogue
from rules.engine.megs.methods import Method


def test_the_method_counts_in_any_letter_case():
    file = {"format": "megs/1", "name": "Kite", "campaign": {"method": " Underground "}}
    block = read_character(json.dumps(file).encode(), "kite.json", built_in_catalogue()).hero
    assert block.campaign.method is Method.UNDERGROUND
