"""The tracker, in any game system: what its page shows, and the forms that change a fight."""
