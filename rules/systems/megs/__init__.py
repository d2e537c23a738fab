"""MEGS's rules pages and odds pages."""
