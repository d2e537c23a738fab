"""Stat blocks as plain text: reading what people type, and writing what pastes back in."""
