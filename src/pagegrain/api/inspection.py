"""A report of what was found on a page, and why."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from pagegrain.api.choice import Choice, request_of
from pagegrain.api.inspected_lists import chosen_views, wider_view, wrapper_views
from pagegrain.api.table import Table
from pagegrain.api.wrapper import Wrapper
from pagegrain.browser.visits import LOCAL_ORIGIN, read_inside
from pagegrain.errors import FetchError, InputError
from pagegrain.files import replacing, spare
from pagegrain.output.inspection.assets import Assets, Source
from pagegrain.output.inspection.report import Invocation, report
from pagegrain.sources.addresses import web_address, without_login
from pagegrain.sources.loading import load_markup
from pagegrain.sources.page import Page, PageLike


def inspect(
    page: PageLike,
    output: str | os.PathLike[str],
    base_url: str | None = None,
    *,
    encoding: str | None = None,
    region: int | None = None,
    like: str | None = None,
    records: str | None = None,
    fields: Sequence[str] | None = None,
    example: Mapping[str, str | Sequence[str]] | None = None,
    css: Mapping[str, str] | None = None,
    regex: Mapping[str, tuple[str, str]] | None = None,
    all_columns: bool = False,
    wrapper: Wrapper | None = None,
) -> Table:
    """Write one HTML file that shows a page's records and fields beside its table, and give that table.

    The options are those of `extract`, or else a `wrapper` to read the page with. A file's style sheets
    and pictures are taken from its own folder; nothing is fetched.
    """
    choice = Choice(region, like, records, request_of(fields, example, css, regex, all_columns))
    if wrapper is not None and not isinstance(wrapper, Wrapper):
        raise InputError(f"wrapper is {wrapper!r}. Give a Wrapper, such as pagegrain.Wrapper.load(path).")
    if wrapper and choice != Choice():
        raise InputError("A wrapper knows its list and its columns. Give it, or the other options.")
    file = Path(page) if isinstance(page, os.PathLike) else None
    spare([file], output)
    loaded = load_markup(page, encoding=encoding)
    arguments = [f"./{file}" if str(file).startswith("-") else str(file or "page.html")]
    arguments += ["--encoding", encoding] if encoding else []
    arguments += ["--base-url", without_login(url)] if (url := base_url or loaded.url) else []
    hints = ["Save the page as page.html first."] * (not file)
    hints += ["Save the wrapper as wrapper.json first."] * bool(wrapper)
    html, table = inspection(loaded, base_url, wrapper or choice, Invocation(arguments, hints=hints), file)
    with replacing(output) as draft:
        draft.write_text(html, "utf-8")
    return table


def inspection(
    page: Page,
    base_url: str | None,
    wanted: Choice | Wrapper,
    given: Invocation,
    file: Path | None = None,
    web: Source | None = None,
) -> tuple[str, Table]:
    """The report and its table. The page's parts come from the folder of its `file`, or from the `web`."""
    page = load_markup(page)
    if isinstance(wanted, Wrapper):
        views, table = wrapper_views(page, base_url, wanted, given.wrapper)
    else:
        views, table = chosen_views(page, base_url, wanted)
    folder = file and Path(os.path.realpath(file)).parent

    def source(address: str) -> tuple[bytes, str] | None:
        if address.startswith(f"{LOCAL_ORIGIN}/"):
            return read_inside(folder, address)
        try:
            return web(target) if web and (target := web_address(address)) else None
        except (FetchError, InputError):
            return None

    base = views[0].survey.page.resolver.absolute("?") if web else ""
    assets = Assets(source, base if "://" in base else f"{LOCAL_ORIGIN}/")
    return report(views, wider_view(views[0]), assets, page.name, given), table
