"""What a server holds for its visitors: the cache, background jobs, saved leagues, and who may save."""
