"""Starting a campaign, joining one, and running its seats."""
