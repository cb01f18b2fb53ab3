"""Sessions, scenes, storytellers and recaps."""
