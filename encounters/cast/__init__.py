"""A campaign's characters in its fights: bringing them in, who plays each, and the wounds that they keep."""
