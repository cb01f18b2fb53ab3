"""The campaign file. docs/desk.md describes its format."""
