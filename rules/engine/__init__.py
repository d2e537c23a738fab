"""The game as pure Python: no Django, no I/O and no clock. Dice are passed in."""
