"""Rows to one history: its teams, competitions and seasons, and the doubts about it."""
