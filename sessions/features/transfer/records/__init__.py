"""The lines for what the core itself keeps: the campaign, its pictures, its state and its log."""
