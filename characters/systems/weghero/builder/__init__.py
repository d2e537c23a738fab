"""What the builder page shows for a priced sheet."""
