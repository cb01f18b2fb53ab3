"""Daphne, with the limits that it lacks. Each is added by subclassing."""
