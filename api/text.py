"""Linking text."""

from .base import StoreBase


class Texts(StoreBase):
    """Linking text."""
