"""Widgets, escaping and caches that the pages share."""
