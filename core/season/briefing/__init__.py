"""The weekly briefing: what the last round changed, and what hangs on the next."""
