from characters.models.campaign import Campaign, Invitation, Membership, Succession
from characters.models.hero import FormerPortrait, Hero, Portrait
from characters.models.revision import Revision
from characters.models.rulings import Award, Review, Share, WaivedCap
from characters.models.sharing import ShareLink

__all__ = [
    "Award",
    "Campaign",
    "FormerPortrait",
    "Hero",
    "Invitation",
    "Membership",
    "Portrait",
    "Review",
    "Revision",
    "Share",
    "ShareLink",
    "Succession",
    "WaivedCap",
]
