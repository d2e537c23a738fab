"""The rules pages: each game's chapters, their tables, the public catalogue, and searching them all."""
