"""What a WEG HERO campaign has of its own: options, approval, experience and waivers."""
