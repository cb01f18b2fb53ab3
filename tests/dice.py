from collections import deque

from rules.dice.source import faces_of


class ListedDice:
    """Faces that are known beforehand, handed out in order."""

    def __init__(self, faces):
        self.left = deque(faces)

    def roll(self, count, sides):
        faces = [self.left.popleft() for _ in range(count)]
        if any(face not in faces_of(sides) for face in faces):
            raise ValueError(f"{faces} cannot come up on a d{sides}")
        return faces
