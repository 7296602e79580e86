"""Querying and exploring the graph."""

from .base import StoreBase


class Exploring(StoreBase):
    """Querying and exploring the graph."""
