"""A WEG HERO fight: its combatants, pools, attacks and other actions."""
