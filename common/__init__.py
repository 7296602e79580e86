"""Plumbing that every layer may use: errors, progress, files and worker processes."""
