"""The Python API. `Store` gathers one class of methods for each area; the commands merely call it."""
