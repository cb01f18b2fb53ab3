"""Sheets that are no character's: the stash, a mule, a ship, a crew, a hireling."""
