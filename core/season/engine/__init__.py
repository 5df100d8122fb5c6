"""Laying a season out on its stages, ranking it, and playing out the rest."""
