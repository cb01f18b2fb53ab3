"""A game's formulas and conditions: each is read once, into a tree, and then given numbers."""
