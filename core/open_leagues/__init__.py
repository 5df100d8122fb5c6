"""Competitions that are downloaded when the user asks. docs/open-leagues.md says from where, and when.

`menu` lists them, `shelf` fetches and saves one file, and `downloads` gathers a season's files and its history.
"""

from .downloads import Download, download, examine_downloads, published_seasons
from .menu import leagues

__all__ = ["Download", "download", "examine_downloads", "leagues", "published_seasons"]
