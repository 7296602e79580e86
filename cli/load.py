"""`load` and the `kb` commands."""

import os
import sys
from typing import Annotated, Any

import typer

from ..common.errors import InputError
from ..common.wording import count_of
from ..cypher.model import KB, Role
from .app import app, open_store
from .app import kb as kb_group
from .console import console
from .list_options import AliasColumn, DescriptionColumn, IdColumn, NameColumn, SheetName, TypeColumn

WikiUser = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="Log in to a private wiki. The password is asked for, or KILOLINK_WIKI_PASSWORD."
    ),
]


@app.command()
def load(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE...",
            help="Files, folders, URLs, a live wiki, or wikipedia:en, fandom:harrypotter, wikidata or dbpedia.",
        ),
    ],
    kb: Annotated[str | None, typer.Option(metavar="NAME", help="The KB that the sources together are.")] = None,
    each: Annotated[
        bool, typer.Option("--each", help="Load every dump of a folder or manifest as a collection.")
    ] = False,
    background: Annotated[bool, typer.Option("--background", help="Make it the one general KB.")] = False,
    collection: Annotated[bool, typer.Option("--collection", help="Let it compete for each document.")] = False,
    as_list: Annotated[bool, typer.Option("--list", help="Link all input to it, beside the other KBs.")] = False,
    reference: Annotated[bool, typer.Option("--reference", help="Use it only when it is named.")] = False,
    url: Annotated[str, typer.Option(metavar="BASE", help="The site's address, for URIs and links to it.")] = "",
    language: Annotated[str, typer.Option(help="The language of labels in RDF and Wikidata.")] = "en",
    types: Annotated[list[str] | None, typer.Option("--type", help="Keep only entities of this type.")] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="That of CSV files and manifests, such as cp1250.")
    ] = None,
    name_column: NameColumn = None,
    id_column: IdColumn = None,
    alias_column: AliasColumn = None,
    description_column: DescriptionColumn = None,
    type_column: TypeColumn = None,
    sheet: SheetName = None,
    replace: Annotated[bool, typer.Option("--replace", help="Reload even if over half of the KB is removed.")] = False,
    append: Annotated[bool, typer.Option("--append", help="Add and update entities, and remove none.")] = False,
    autolink: Annotated[bool, typer.Option(help="Renew automatic links to the background.")] = True,
    cluster: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Parse on this Dask cluster.")] = None,
    user: WikiUser = None,
) -> None:
    """Load a list, a vocabulary, a wiki, RDF or Wikidata into the graph."""
    flags: dict[Role, bool] = {
        "background": background,
        "collection": collection,
        "list": as_list,
        "reference": reference,
    }
    roles: list[Role] = [role for role, given in flags.items() if given]
    if len(roles) > 1:
        raise InputError(f"a KB has one role: choose between --{roles[0]} and --{roles[1]}")
    reading: dict[str, Any] = {"name_column": name_column, "id_column": id_column, "alias_column": alias_column}
    reading |= {"description_column": description_column, "type_column": type_column, "sheet": sheet}
    reading = {option: value for option, value in reading.items() if value is not None}
    if each and (kb or url or user or types or background or as_list or reference or reading):
        raise InputError("--each takes names and addresses from the folder or manifest, and loads whole collections")
    options: dict[str, Any] = {"language": language, "encoding": encoding, "autolink": autolink, "cluster": cluster}
    options |= {"replace": replace or _ask_to_replace, "append": append}
    with open_store() as store:
        if each:
            reports = [store.load_each(path, **options) for path in sources]
            if failures := [f"kilolink: {name}: {why}" for report in reports for name, why in report.failed.items()]:
                sys.exit("\n".join(failures))
            return
        role = roles[0] if roles else None
        options["login"] = _login(user)
        loaded = store.load(sources, kb=kb or None, role=role, url=url, types=types or (), **reading, **options)
        store.progress.note(
            f"Loaded {loaded.name} as {'the' if loaded.role == 'background' else 'a'} {loaded.role}: "
            f"{count_of(loaded.entities, 'entity', 'entities')}, {loaded.pages:,} with a page, "
            f"{count_of(loaded.links, 'link')}, {count_of(loaded.facts, 'fact')}"
        )
        if loaded.changes:
            store.progress.note(f"Entities since the earlier version: {loaded.changes}")
        if not loaded.url and loaded.role != "list":
            store.progress.note("The dump gives no address for its URIs: load it with --url to make them links")


@kb_group.command()
def update(
    name: str,
    replace: Annotated[bool, typer.Option("--replace", help="Update even if over half of the KB is removed.")] = False,
    autolink: Annotated[bool, typer.Option(help="Renew automatic links to the background.")] = True,
    user: WikiUser = None,
) -> None:
    """Fetch what has changed in a KB that was loaded by name or from a live wiki."""
    with open_store() as store:
        kb = store.update(name, replace=replace or _ask_to_replace, autolink=autolink, login=_login(user))
        store.progress.note(f"Updated {kb.name}: {kb.changes}" if kb.changes else f"{kb.name} is up to date")


def _login(user: str | None) -> tuple[str, str] | None:
    if not user:
        return None
    if password := os.environ.get("KILOLINK_WIKI_PASSWORD"):
        return user, password
    if not sys.stdin.isatty():
        raise InputError(f"there is no terminal to ask for the password of {user}: set KILOLINK_WIKI_PASSWORD")
    return user, typer.prompt(f"Password of {user}", hide_input=True, err=True)


def _ask_to_replace(loss: str) -> bool:
    at_a_terminal = sys.stdin.isatty() and sys.stderr.isatty()
    return at_a_terminal and typer.confirm(f"{loss[0].upper()}{loss[1:]}. Replace it?", err=True)


def _row(kb: KB) -> list[str]:
    return [kb.name, kb.role, *(f"{count:,}" for count in (kb.pages, kb.entities, kb.links, kb.facts)), kb.site]


@kb_group.command("list")
def list_kbs() -> None:
    """List the loaded KBs."""
    from rich.table import Column, Table

    with open_store() as store:
        kbs = store.kbs()
    if not kbs:
        store.progress.note("No KB is loaded: start with `kilolink load`, or see `kilolink demo`")
        return
    counts = (Column(title, justify="right", no_wrap=True) for title in ("pages", "entities", "links", "facts"))
    table = Table(Column("name", overflow="fold"), "role", *counts, Column("site", overflow="fold"), box=None)
    for kb in kbs:
        table.add_row(*_row(kb))
    console().print(table)


@kb_group.command()
def drop(name: str, yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False) -> None:
    """Delete a KB. If users have attached anything to it, say what and ask first."""
    with open_store() as store:
        if not yes:
            lost = store.attachments(name)
            if lost.links_from_other_kbs:
                store.progress.note(
                    f"{count_of(lost.links_from_other_kbs, 'link')} from other KBs will wait for it to be loaded again"
                )
            if lost.annotated_nodes or lost.annotated_relationships or lost.user_relationships or lost.corrections:
                store.progress.note(
                    f"You would lose your own labels or properties on {lost.annotated_nodes:,} of its nodes "
                    f"and {lost.annotated_relationships:,} of its relationships, "
                    f"{count_of(lost.user_relationships, 'relationship')} (your own and saved results) "
                    f"and {count_of(lost.corrections, 'correction')}"
                )
                typer.confirm(f"Drop {name}? (--yes skips this question)", abort=True, err=True)
        store.drop(name)
        store.progress.note(f"Dropped {name}")


@kb_group.command()
def refresh(names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...")] = None) -> None:
    """Renew the caches after editing the graph with other tools."""
    with open_store() as store:
        changed = store.refresh(names or ())
        store.progress.note(f"Renewed {', '.join(changed)}" if changed else "No KB has changed")
