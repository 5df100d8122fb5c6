"""A competition's rules as data, the presets, and the settings file."""
