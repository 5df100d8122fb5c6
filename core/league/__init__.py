"""What a user keeps. docs/keeping.md says what is stored, and where.

`value` is the `League` itself, and `resolved` finds what its names mean now. `entries` and `teams` lay it over the
matches that were read. `scorebook`, `pasting` and `fixture_list` are the ways to add to it. `edits` change it, and make
its `history`. `schema` and `file` write it down.
"""

from .fixture_list import Schedule
from .value import League
