"""Ratings of players and teams, and matching the names in one file to those in another."""

from .ratings import TEAM_RATINGS, read_ratings, squad_ratings

__all__ = ["TEAM_RATINGS", "read_ratings", "squad_ratings"]
