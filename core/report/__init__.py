"""Results as sentences and HTML tables, which the dashboard and the published page share."""

from .published.page import published_page
