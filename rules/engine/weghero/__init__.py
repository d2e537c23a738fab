"""WEG HERO: its dice, sheet, combat, odds, tactics and readers."""
