"""Each package here is found by itself: see `sessions/plumbing/features.py`."""
