"""The addresses by which links find a KB."""

import re
from urllib.parse import urlsplit

_FANDOM = re.compile(r"(?:(?P<language>[a-z-]{2,5})\.)?(?P<wiki>[^.]+)\.(?:wikia\.(?:com|org)|fandom\.com)")
_LANGUAGE_PATH = re.compile(r"/([a-z]{2,3}(?:-[a-z]+)?)(?:/|$)")


def site_of(address: str) -> str:
    """Normalise a URL or host: `http://x.wikia.com/wiki/A` is `x.fandom.com`, and its German wiki `x.fandom.com/de`."""
    try:
        parts = urlsplit(address if "//" in address else f"//{address}")
    except ValueError:
        return ""
    host = (parts.hostname or "").removeprefix("www.").replace(".m.wikipedia.", ".wikipedia.")
    if fandom := _FANDOM.fullmatch(host):
        in_path = _LANGUAGE_PATH.match(parts.path)
        language = fandom["language"] or (in_path[1] if in_path else "en")
        return f"{fandom['wiki']}.fandom.com" + ("" if language == "en" else f"/{language}")
    return "en.wikipedia.org" if host == "wikipedia.org" else host


def name_for(site: str) -> str:
    """The name of the KB that a link finds when no KB has its site."""
    if site == "en.wikipedia.org":
        return "wikipedia"
    return site.removesuffix(".fandom.com")
