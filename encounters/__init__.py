"""Fights: the journal, the tracker and what each seat sees."""
