"""What is prepared and kept around play: notes, NPCs, fights, boundaries and dates."""
