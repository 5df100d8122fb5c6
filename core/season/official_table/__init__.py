"""Checking our table against an official one that the user pastes."""
