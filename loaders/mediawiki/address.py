"""Where a wiki's pages are on the web. No address is ever contacted."""

import re
from urllib.parse import SplitResult, parse_qs, unquote, urlsplit

from ...common.errors import InputError
from ...cypher.sites import site_of
from .export import Header

_PAGE_PATH = re.compile(r"(.*?/(?:wiki|index\.php)/)(.*)")
_PUBLIC_HOST = re.compile(r"(?:[\w-]+\.)+(?:[^\W\d_]{2,}|xn--[\w-]+)")
_INTERNAL_DOMAINS = {"consul", "corp", "home", "internal", "intranet", "lan", "local", "localdomain", "localhost"}


def split_url(url: str) -> SplitResult:
    """Like `urlsplit`, but a malformed URL has no parts."""
    try:
        return urlsplit(url)
    except ValueError:
        return urlsplit("")


def is_public(url: str) -> bool:
    """Whether a URL names a host on the web, rather than a server inside the exporter's network."""
    host = split_url(url).hostname or ""
    return bool(_PUBLIC_HOST.fullmatch(host)) and host.rpartition(".")[2] not in _INTERNAL_DOMAINS


def title_in(url: str) -> str:
    """The title in the URL of a wiki page, or nothing if it has none of MediaWiki's usual forms."""
    parts = split_url(url)
    if parts.path.endswith("/index.php"):
        return parse_qs(parts.query).get("title", [""])[0]
    path = _PAGE_PATH.match(parts.path)
    return unquote(path[2]) if path else ""


def main_page_in(base: str) -> str:
    return title_in(base) or unquote(split_url(base).path.rpartition("/")[2])


def page_prefix(given: str, header: Header) -> str:
    """What page URLs begin with, from the host, root or page URL that the user gave, or else from the export."""
    given = given.strip()
    if not given:
        return _prefix(header.base, header) if is_public(header.base) else ""
    url = given if "://" in given else f"https://{given.lstrip('/')}"
    parts = split_url(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or " " in parts.netloc:
        raise InputError(f"{given!r} is not the address of a wiki, such as https://oz.fandom.com")
    if not parts.path.strip("/") and not parts.query and site_of(url) == site_of(header.base):
        url = parts._replace(path=split_url(header.base).path, query=split_url(header.base).query).geturl()
    return _prefix(url, header)


def _prefix(url: str, header: Header) -> str:
    parts, site = split_url(url), site_of(url)
    if site.partition("/")[0].endswith((".fandom.com", ".wikipedia.org")):
        return f"https://{site}/wiki/"
    root, path = f"{parts.scheme or 'https'}://{parts.netloc.rpartition('@')[2]}", parts.path
    if page := _PAGE_PATH.match(path):
        return root + page[1]
    if path.endswith("/index.php"):
        return f"{root}{path}?title="
    if not path.strip("/"):
        return f"{root}/wiki/"
    if header.first_title.startswith(path.strip("/") + "/"):  # the path is part of the titles
        return f"{root}/"
    folder, _, last = path.rpartition("/")
    is_page = unquote(last) in ("", "Main_Page", main_page_in(header.base))
    return f"{root}{folder if is_page else path}/"
