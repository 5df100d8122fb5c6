"""What a user keeps. docs/keeping.md says what is stored, and where.

`value` is the `League` itself, and `resolved` finds what its names mean now. `entries` and `teams` lay it over the
matches that were read. `scorebook`, `pasting`, `fixture_list` and `draws` add to it. `edits` change it, and make
its `history`. `schema` and `file` write it down.
"""

from .draws import Draw
from .fixture_list import Schedule
from .value import League
