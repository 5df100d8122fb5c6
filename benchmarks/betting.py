"""What backing the dynamic model's edges would have returned in five leagues, from July 2017."""

from core import Analysis, League, Staking
from core.reading import opened

from .common import arguments, report


def main() -> None:
    shared = arguments(__doc__).parse_args().shared
    paths = sorted((shared / "data/leagues").glob("*.csv"))
    leagues = {path.stem: Analysis(League(path.stem, (opened(path),))) for path in paths}
    for title, level in (("1 on every edge", True), ("A quarter of Kelly's stake", False)):
        records = {name: league.betting_record("2017-07-01", Staking(), level) for name, league in leagues.items()}
        report(title, [{"league": name, **record.summary} for name, record in records.items()])


if __name__ == "__main__":
    main()
