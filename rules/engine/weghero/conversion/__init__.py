"""From a HERO System character to a hero, with an account of every entry."""
