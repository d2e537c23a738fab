"""How the importer and the `weghero` command reach each game. Nothing here may import Django."""
