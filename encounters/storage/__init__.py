"""A fight in the database: the journal that writes it, reading it back, and each seat's revision."""
