"""The game systems that the tracker plays, by a campaign's `system` key."""

from encounters.systems.base import TrackerPlugin
from encounters.systems.megs.plugin import MegsTracker
from encounters.systems.weghero.plugin import WegHeroTracker

TRACKER_PLUGINS: dict[str, TrackerPlugin] = {
    game.engine.key: game for game in (WegHeroTracker(), MegsTracker())
}
