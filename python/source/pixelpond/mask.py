"""Takes the place of `pygame.mask`, and adds sweeps, rays, normals, turning and NumPy arrays."""

from ._native import Hit, Mask, from_surface, from_threshold

MaskType = Mask

__all__ = ["Hit", "Mask", "MaskType", "from_surface", "from_threshold"]
