"""A built site, read as a browser and a calendar would read it."""

from html.parser import HTMLParser
from urllib.parse import parse_qs, urlsplit

from icalendar import Calendar

from ..reading.files import season, unplayed

AWKWARD = ["León", "Leon", "A & B", "A + B", "</script><img src=x> {{7*7}}", '../x"; y,\\z', "서울", "index"]


def running(teams=("Rovers", "Town", "City", "United"), played=6, **columns):
    """A season whose fixtures are far from overdue."""
    return unplayed(season("2090-08-19", list(teams), **columns), played)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        if self.cdata_elem not in ("script", "style") and text.strip():
            self.texts.append(text.strip())

    def values(self, attribute):
        return [attributes[attribute] for _, attributes in self.tags if attribute in attributes]

    def meta(self, name):
        return next(attributes["content"] for _, attributes in self.tags if attributes.get("property") == name)


def events(path):
    return {str(event["uid"]): event for event in Calendar.from_ical(path.read_bytes()).events}


def contents(folder):
    return {path: path.read_bytes() if path.is_file() else None for path in folder.rglob("*")}


def follow_every_link(folder):
    """Every link must lead to a file of the site, and every file must be reached. Gives the pages by their paths."""
    folder = folder.resolve()
    pages = {path: Page(path) for path in folder.rglob("*.html")}
    reached = {folder / "index.html"}
    for path, page in pages.items():
        assert not page.values("src")
        for link in map(urlsplit, set(page.values("href")) - {"data:,"}):
            if link.scheme == "webcal":
                assert (folder / link.path.removeprefix("/site/")).is_file()
                continue
            target = (path.parent / link.path).resolve()
            assert not link.scheme and target.is_file() and target.is_relative_to(folder), link
            assert not link.fragment or link.fragment in pages[target].values("id")
            assert all(team in pages[target].values("value") for (team,) in parse_qs(link.query).values())
            reached.add(target)
    assert reached == {path for path in folder.rglob("[!.]*") if path.is_file()}
    return {path.relative_to(folder).as_posix(): page for path, page in pages.items()}
