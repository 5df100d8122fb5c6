"""Bytes to cells, for each kind of file."""
