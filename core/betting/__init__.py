"""Bookmakers' odds beside a model's chances: the edge, the stake, and what such bets returned in the past."""
