"""Taking data off a server and bringing it onto one: a campaign's, or a player's own."""
