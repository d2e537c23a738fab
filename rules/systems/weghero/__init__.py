"""WEG HERO's rules pages, odds pages and catalogue."""
