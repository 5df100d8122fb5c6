"""Ratings of players and teams, and matching the names in one file to those in another."""
