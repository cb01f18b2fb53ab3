"""Posting a campaign's public log to a Discord channel, through a webhook."""
