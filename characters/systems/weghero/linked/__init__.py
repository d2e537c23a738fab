"""The other sheets that a hero's forms, duplicates, summoned beings and followers are."""
