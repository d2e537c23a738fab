"""The site around the game: settings, accounts and the `weghero` command."""
