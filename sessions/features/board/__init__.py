"""The shared board: a map or a sketch, with fog and tokens on it. See docs/board.md."""
