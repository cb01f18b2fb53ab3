"""Notifications, by Web Push, for players who are away from the table."""
