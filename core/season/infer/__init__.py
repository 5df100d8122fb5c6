"""Every guess about a competition: which it is, its format, its schedule and its rounds."""
