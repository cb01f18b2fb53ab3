"""Going back over the log: searching it, and revealing, rerolling or undoing an entry."""
