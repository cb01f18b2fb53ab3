"""The shared board: a sketch with tokens on it. See docs/board.md."""
