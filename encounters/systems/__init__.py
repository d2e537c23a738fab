"""The games that the tracker plays, by a campaign's `system` key. No other shared module here imports one."""

from encounters.systems.megs.plugin import MegsTracker
from encounters.systems.weghero.plugin import WegHeroTracker
from encounters.tracker.plugin import TrackerPlugin

TRACKER_PLUGINS: dict[str, TrackerPlugin] = {
    game.engine.key: game for game in (WegHeroTracker(), MegsTracker())
}
