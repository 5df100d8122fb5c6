"""Any competitions as a static site. docs/publishing.md lists its files.

`files` says which there are, `pages` fills their templates, and `folder` puts them on the disk.
"""
