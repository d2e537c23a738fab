"""Playing a fight many times, to say how it is likely to go. Each system's tactics have a folder here."""
