"""Making a game's moves, and answering the ones that wait."""
