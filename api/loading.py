"""Loading and managing KBs."""

from .base import StoreBase


class Loading(StoreBase):
    """Loading and managing KBs."""
