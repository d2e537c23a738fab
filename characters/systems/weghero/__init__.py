"""Stored WEG HERO sheets: pricing them, writing them, and the links between them."""
