"""WEG HERO characters as D6 stat blocks."""
