"""What a season says: projections, proofs, settlements, brackets and records."""
