"""What the engine needs whatever the game: refusals, stored documents, edits and reading text."""
