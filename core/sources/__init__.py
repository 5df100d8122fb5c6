"""Competitions that are downloaded when the user asks. docs/open-leagues.md says from where, and when.

`menu` lists them, `download_cache` fetches and saves one file, and `downloads` gathers a season and its history.
"""
