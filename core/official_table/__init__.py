"""Checking our table against an official one that the user pastes."""

from .check import Check, Difference, check_table

__all__ = ["Check", "Difference", "check_table"]
