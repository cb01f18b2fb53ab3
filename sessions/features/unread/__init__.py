"""How far each seat has read, and what is waiting for it."""
