"""The table page is made of parts. Each is drawn again only when a value that it read changes."""
