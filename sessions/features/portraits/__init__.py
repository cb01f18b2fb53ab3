"""Drawing or uploading a picture of a character, a unit or an NPC, and serving it."""
