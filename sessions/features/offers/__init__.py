"""A game's moves as the forms that a page offers, with their odds."""
