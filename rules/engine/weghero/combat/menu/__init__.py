"""What WEG HERO's turn panel offers, and the commands that its choices come to."""
