from characters.models.campaign import Campaign, Invitation, Membership

__all__ = ["Campaign", "Invitation", "Membership"]
