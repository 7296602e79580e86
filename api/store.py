"""The entry point of the Python API."""

from .explore import Exploring
from .loading import Loading


class Store(Loading, Exploring):
    """A graph of KBs and the caches compiled from it. Nothing is opened or started until a method needs it."""
