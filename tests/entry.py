"""AppTest's way in: with a `pages` folder beside it, `app.py` itself would be skipped."""

from app import main

main()
