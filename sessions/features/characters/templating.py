from sheets.display import Box, Pool


def in_a_row(stats: int) -> int:
    """How many to put side by side, so that no row is nearly empty."""
    return stats if stats <= 5 else min((4, 3, 5), key=lambda across: -stats % across)


def as_pool(box: Box) -> Pool:
    return Pool(box)


FILTERS = [as_pool, in_a_row]
