"""The chances as a match goes on: the live model, and a study that sets it against two networks and a rule."""
