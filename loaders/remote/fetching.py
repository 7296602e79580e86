"""Turning the sources of a load into local files."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from ...common.errors import InputError
from ...common.progress import Progress
from ...cypher.local.disk import naming_the_disk
from ...cypher.local.home import private_folder
from ...cypher.model import KB, Role
from ..dumps import check_url, fetch, has_dump_suffix, is_url
from ..frames import DumpOrFrame, distinct_sources
from ..reading import check_name
from ..records import ReadOptions
from ..scratch import scratch_folder
from .downloads import RemoteFile, hold_all, size_of
from .estimates import announce
from .names import NamedKB, address_of, named_kb
from .origins import Login, Provenance, copies_folder, short_digest
from .releases import newest_release
from .web import MissingResourceError, Web, shown
from .wiki_api import Answer, WikiApi, api_at
from .wiki_copy import main_page_url, opened_copy


@dataclass
class Fetched:
    """Local sources, and what their origin tells about their KB."""

    sources: list[DumpOrFrame]
    url: str = ""
    role: Role | None = None
    language: str = ""
    origin: str = ""  # the source to update from
    release: str = ""

    def completed(self, options: ReadOptions, types: Sequence[str], loaded: Mapping[str, KB]) -> ReadOptions:
        """What the user has chosen comes first, and no background is displaced unless they say so."""
        role, language = self.role, self.language or options.language
        if earlier := loaded.get(options.kb):
            role = earlier.role
        elif role == "background" and any(kb.role == "background" for kb in loaded.values()):
            role = "reference"
        provenance = Provenance(self.origin, language, list(types), options.url, options.title, self.release)
        origin = str(provenance) if self.origin else ""
        return replace(
            options, role=options.role or role, url=options.url or self.url, language=language, origin=origin
        )


@contextmanager
def fetched(
    sources: Sequence[DumpOrFrame], options: ReadOptions, home: Path, progress: Progress, login: Login | None = None
) -> Iterator[Fetched]:
    """Downloads are deleted when the block ends well. If it fails, they are there for the next try."""
    check_name(options.kb)
    with naming_the_disk(home), ExitStack() as stack:
        fetcher = _Fetcher(options, home, stack.enter_context(Web(progress)), login, stack)
        parts = [fetcher.fetch(source) for source in distinct_sources(sources)]
        first = next((part for part in parts if part.origin), parts[0])
        files = [source for part in parts for source in part.sources]
        yield replace(first, sources=files, origin=first.origin if len(parts) == 1 else "")


def is_newest(provenance: Provenance, progress: Progress) -> bool:
    """Whether the publisher is known to have no later release."""
    if not (provenance.release and (name := named_kb(provenance.source))):
        return False
    with Web(progress) as web:
        return newest_release(web, name).date <= provenance.release


@dataclass
class _Fetcher:
    options: ReadOptions
    home: Path
    web: Web
    login: Login | None
    stack: ExitStack

    def fetch(self, source: DumpOrFrame) -> Fetched:
        if name := named_kb(source, self.options.language):
            release, files = ("", self._fandom(name)) if name.wiki else self._release(name)
            return Fetched([*files], name.url, name.role, name.language, str(name), release)
        if not (isinstance(source, str) and is_url(source)):
            return Fetched([source])
        check_url(source)
        if not has_dump_suffix(source) and (address := api_at(self.web, source)):
            api, site = self._visit(address, source)
            url = main_page_url(site, shown(address))
            return Fetched([self._read(api, site)], url, "collection", origin=shown(address))
        return Fetched([*self._download([RemoteFile(source)])])

    @cached_property
    def _scratch(self) -> Path:
        return self.stack.enter_context(scratch_folder(self.home))

    def _download(self, files: list[RemoteFile], title: str = "", publisher: str = "") -> list[str]:
        downloads = hold_all(files, self.home, self.stack)
        if publisher:
            title = f"{title} from {urlsplit(files[0].url).hostname}"
            announce(title, publisher, downloads, self.home, self.web.progress)
        return [str(download.complete(self.web)) for download in downloads]

    def _release(self, name: NamedKB) -> tuple[str, list[str]]:
        date, files = newest_release(self.web, name)
        return date, self._download(files, f"{name.kb} of {date}", name.publisher)

    def _fandom(self, name: NamedKB) -> list[str]:
        """Fandom makes a dump only when a wiki's admin asks, so the API brings whatever dump there is up to date."""
        address = f"{address_of('FANDOM_WIKI').replace('{wiki}', name.wiki)}{name.language_path}/api.php"
        is_new = not self._has_copy(address)
        try:
            api, site = self._visit_fandom(name, address)
        except InputError as error:
            # Once the wiki has been read, a dump would be a step back. That of another language has another name.
            may_do = is_new and name.language == "en" and not self.login
            if not (may_do and (dump := self._fandom_dump(name, name.wiki))):
                raise
            self.web.progress.note(f"{error}. The dump is loaded as it is, without the edits since")
            return dump
        dump = self._fandom_dump(name, site["general"].get("wikiid") or name.wiki) if is_new else []
        return [self._read(api, site, dump)]

    def _visit_fandom(self, name: NamedKB, address: str) -> tuple[WikiApi, Answer]:
        try:
            return self._visit(address, address)
        except MissingResourceError as error:
            language = f" in the language {name.language!r}" * (name.language != "en")
            raise InputError(f"Fandom has no wiki called {name.wiki!r}{language} ({error})") from error

    def _fandom_dump(self, name: NamedKB, database: str) -> list[str]:
        url = f"{address_of('FANDOM')}/{database[0]}/{database[:2]}/{database}_pages_current.xml.7z"
        if (head := self.web.find(url, "HEAD")) is None:
            return []
        title = f"{name.kb} of {head.headers.get('Last-Modified', 'an unknown date')}"
        return self._download([RemoteFile(url, size_of(head))], title, "fandom")

    def _visit(self, address: str, given: str) -> tuple[WikiApi, Answer]:
        api = WikiApi(self.web, address)
        if self.login:
            api.log_in(self.login, given)
        return api, api.site()

    def _copy_path(self, address: str) -> Path:
        return copies_folder(self.home, self.options.kb) / f"{short_digest(shown(address))}.sqlite"

    def _has_copy(self, address: str) -> bool:
        if not (path := self._copy_path(address)).exists():
            return False
        with opened_copy(path) as copy:
            return len(copy) > 0

    def _read(self, api: WikiApi, site: Answer, dumps: Sequence[str] = ()) -> str:
        private_folder(self.home, "wikis")
        path = self._copy_path(api.url)
        path.parent.mkdir(exist_ok=True)
        export = self._scratch / f"{urlsplit(api.url).hostname}-{path.stem}.xml"
        with opened_copy(path) as copy:
            try:
                copy.start_from([one for dump in dumps for one in fetch(dump, self._scratch, self.web.progress)])
            except InputError as error:
                self.web.progress.note(f"{error}. All pages are fetched through the API instead")
            copy.catch_up(api, site)
            copy.write_export(site, shown(api.url), export)
        return str(export)
