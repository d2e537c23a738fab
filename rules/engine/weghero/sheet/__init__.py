"""Point-buy: the catalogue, the hero file, and the priced sheet that `appraise` makes of them."""
