"""The dashboard: one short script a page."""
