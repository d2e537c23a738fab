"""What the apps share of the site. It imports none of them."""
