"""A campaign's characters and rulings as they travel in a campaign file."""
