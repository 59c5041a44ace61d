"""The collision functions of `pygame.sprite`, with the same arguments, results and order."""

from ._native import collide_mask, groupcollide, spritecollide, spritecollideany

__all__ = ["collide_mask", "groupcollide", "spritecollide", "spritecollideany"]
