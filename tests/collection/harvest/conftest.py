import pytest
from support.sites import files_in, league_page, shop_article, shop_page
from support.warcs import compressed, response

import pagegrain as pg


@pytest.fixture(scope="session")
def long_crawl(tmp_path_factory):
    """An archive of several tasks' worth of pages, and the files of an undisturbed harvest of it."""
    folder = tmp_path_factory.mktemp("long")
    makers = [("shop", shop_page), ("league", league_page), ("shop", shop_article)] * 130
    archive = folder / "crawl.warc.gz"
    archive.write_bytes(
        compressed(response(f"https://{site}.example/{n}", make(n)) for n, (site, make) in enumerate(makers))
    )
    result = pg.harvest(archive, output=folder / "out", workers=1)
    assert [(group.pages, group.rows) for group in result.groups] == [(130, 8 * 130), (130, 6 * 130)]
    return archive, files_in(folder / "out")
