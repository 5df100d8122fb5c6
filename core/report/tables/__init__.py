"""Tables for the dashboard, the published page and spreadsheets."""
