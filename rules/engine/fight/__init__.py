"""What every game system's fight shares: the order of play, timed effects, rolls, undo and who sees what."""
