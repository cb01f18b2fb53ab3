"""The game builder: a draft that is saved as it is typed, its preview, and putting it into play."""
