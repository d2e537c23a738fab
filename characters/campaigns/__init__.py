"""What a GM does with a campaign, apart from the pages that ask for it."""
