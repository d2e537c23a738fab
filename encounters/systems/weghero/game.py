from collections.abc import Iterable

from characters.heroes.sheets import sheets_of
from characters.models import Campaign, Hero
from encounters.systems.base import Game
from rules.engine.combat.system import WEG_HERO
from rules.engine.fighter import Fighter, FightRules


class WegHeroGame(Game):
    engine = WEG_HERO

    def rules_of(self, campaign: Campaign) -> FightRules:
        return campaign.read_options().fight_rules

    def sheets_of(self, heroes: Iterable[Hero]) -> dict[int, Fighter]:
        return {pk: sheet.fighter for pk, sheet in sheets_of(heroes).items()}
