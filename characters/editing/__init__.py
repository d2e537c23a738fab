"""What every game's editor is made of."""
