"""What a stored character has in any game system: a place, a portrait, revisions and copies."""
