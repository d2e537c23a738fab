"""What play keeps true of a MEGS fight, checked for one that comes from outside."""

from encounters.campaign_file.soundness import ImportChecks


class BlockChecks(ImportChecks):
    personal_events = ImportChecks.personal_events | {"spent", "hero-points"}
