"""Taking news from the log to outside services: what notifications and Discord share."""
