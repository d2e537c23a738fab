from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        # Signals, because `characters` may not import this app.
        from characters.campaigns.announcing import announced
        from characters.heroes.portraits import portrait_replaced
        from characters.models import Membership, Revision
        from encounters import quotas  # noqa: F401 (it connects its signals)
        from encounters.campaign_log import fights, saying
        from encounters.cast import carrying, control, portraits
        from encounters.storage import journal
        from encounters.systems import TRACKER_PLUGINS

        post_delete.connect(control.player_left, Membership)
        post_save.connect(control.hero_moved, Revision)
        portrait_replaced.connect(portraits.portrait_replaced)
        announced.connect(saying.announced)
        for game in TRACKER_PLUGINS.values():
            game.install()
        journal.written.connect(carrying.fight_written)
        journal.written.connect(fights.fight_written)
