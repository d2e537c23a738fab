"""Each game's rules pages, odds pages and catalogue."""
