"""The inputs of the pre-match networks, and a contest between them. The models are in `models.networks`."""
