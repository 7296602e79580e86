"""Linking tables."""

from .base import StoreBase


class Tables(StoreBase):
    """Linking tables."""
