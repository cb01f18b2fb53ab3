"""The chat box, saved and requested rolls, random tables, and a formula's odds."""
