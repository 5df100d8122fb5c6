"""One HTML file with all that the dashboard says of a season, for people who have no Python."""
