"""Stored heroes: pricing, changing and moving them, and their history."""
