"""Linking names in text."""
