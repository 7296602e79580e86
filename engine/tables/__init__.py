"""Linking table cells."""
