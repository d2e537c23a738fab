"""Campaigns and their members, and the heroes that they build."""
