"""What play keeps true of a MEGS fight, checked for one that comes from outside."""

from encounters.campaign_file.soundness import Checks


class BlockChecks(Checks):
    personal_events = Checks.personal_events | {"spent", "hero-points"}
