"""Results that are downloaded when the user asks. docs/open-leagues.md says from where, and when.

Every file takes one way: `addresses` says whether it may be asked for, `fetching` asks, `replies` checks what comes,
and `download_cache` saves it. `downloads` gathers the files of a league on the `menu`, and `linked` gets a user's own.
"""
