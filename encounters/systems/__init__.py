"""The game systems that the tracker plays, by a campaign's `system` key."""

from encounters.systems.base import Game
from encounters.systems.megs.game import MegsGame
from encounters.systems.weghero.game import WegHeroGame

GAMES: dict[str, Game] = {game.engine.key: game for game in (WegHeroGame(), MegsGame())}
