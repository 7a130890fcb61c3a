"""A report of what was found on a page, and why."""

import os
from pathlib import Path

from pagegrain.api.extraction import survey, table_of
from pagegrain.api.table import Table
from pagegrain.browser.visits import LOCAL_ORIGIN, read_inside
from pagegrain.errors import FetchError, InputError
from pagegrain.files import replacing, spare
from pagegrain.output.inspection.assets import Assets, Source
from pagegrain.output.inspection.copying import Copy
from pagegrain.output.inspection.report import report
from pagegrain.sources.addresses import web_address
from pagegrain.sources.loading import load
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
) -> Table:
    """Write one HTML file that shows a page's records and fields beside its table, and give that table.

    The options are those of `extract`. A file's style sheets and pictures are taken from its own
    folder; nothing is fetched.
    """
    file = Path(page) if isinstance(page, os.PathLike) else None
    spare([file], output)
    html, table = inspection(load(page, encoding=encoding), base_url, (region, like, records), file)
    with replacing(output) as draft:
        draft.write_text(html, "utf-8")
    return table


def inspection(
    page: Page,
    base_url: str | None,
    choice: tuple[int | None, str | None, str | None],
    file: Path | None = None,
    web: Source | None = None,
) -> tuple[str, Table]:
    """The report and its table. The page's parts come from the folder of its `file`, or from the `web`."""
    found = survey(page, base_url, None)
    chosen = found.choose(*choice)
    table = table_of(chosen)
    folder = file and Path(os.path.realpath(file)).parent

    def source(address: str) -> tuple[bytes, str] | None:
        if address.startswith(f"{LOCAL_ORIGIN}/"):
            return read_inside(folder, address)
        try:
            return web(target) if web and (target := web_address(address)) else None
        except (FetchError, InputError):
            return None

    base = found.page.resolver.absolute("?") if web else ""
    assets = Assets(source, base if "://" in base else f"{LOCAL_ORIGIN}/")
    html = report(found.regions(), chosen, Copy(found.page.document, assets), assets, page.name, table.notes)
    return html, table
