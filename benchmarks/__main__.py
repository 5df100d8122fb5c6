"""Run every speed benchmark, each in a process of its own. It takes about 40 minutes."""

import subprocess
import sys

from .common import arguments

SPEED = [
    "browser",
    "clicks",
    "interfaces",
    "fits",
    "reading",
    "simulation",
    "site",
    "training",
    "attendance --only grid growth",
]

shared = arguments(__doc__).parse_args().shared
for name, *options in map(str.split, SPEED):
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", shared, *options], check=True)
