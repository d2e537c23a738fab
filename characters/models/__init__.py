from characters.models.campaign import Campaign, Invitation, Membership
from characters.models.hero import Hero, Portrait, Revision

__all__ = ["Campaign", "Hero", "Invitation", "Membership", "Portrait", "Revision"]
