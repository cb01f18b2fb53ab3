"""Cards beside the scene: some words, and perhaps a clock, boxes or a progress track."""
