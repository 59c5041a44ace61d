"""Fast pixel collision for pygame, with tile movement, a camera and reflecting water.

Call `patch_pygame()` before any mask is made, and a finished game uses it with no other change.
"""

from . import mask, sprite
from ._native import Body, Camera, Contacts, Hero, Level, LevelError, LevelObject, Mask

__all__ = [
    "Body",
    "Camera",
    "Contacts",
    "Hero",
    "Level",
    "LevelError",
    "LevelObject",
    "Mask",
    "mask",
    "patch_pygame",
    "sprite",
]


def patch_pygame() -> None:
    """Puts our masks and collision functions in the place of those of `pygame`.

    A name that was imported from pygame before this call stays pygame's own.
    """
    import pygame

    replacements = [
        (pygame, mask, ["Mask"]),
        (pygame.mask, mask, ["Mask", "MaskType", "from_surface", "from_threshold"]),
        (pygame.sprite, mask, ["from_surface"]),
        (pygame.sprite, sprite, sprite.__all__),
    ]
    for theirs, ours, names in replacements:
        for name in names:
            setattr(theirs, name, getattr(ours, name))
