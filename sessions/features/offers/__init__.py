"""What a page offers to do: a game's moves as forms with their odds, and questions that wait."""
