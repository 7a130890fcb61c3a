"""What changed on each page of a site."""

from __future__ import annotations

from functools import partial

from pagegrain.browser.capture import Browser
from pagegrain.changes.finding import find_changes
from pagegrain.collection.capturing import Failure, for_each, saved_snapshot, snapshot_of
from pagegrain.collection.live_versions import Crawling, fetch_sites
from pagegrain.collection.versions import Pair, Version, paired
from pagegrain.output.looks.crops import crops_of
from pagegrain.output.looks.site_report import PageChanges, SiteChanges
from pagegrain.output.progress import Progress
from pagegrain.sources.addresses import is_address


def versions_of(
    old: str, new: str, root: str | None, ignore: tuple[str, ...], crawling: Crawling, progress: Progress
) -> tuple[Version, Version]:
    """The pages that two names stand for. Beside a folder or a crawl, an address stands for its site."""
    versions = ours, theirs = Version.of(old, root, ignore), Version.of(new, root, ignore)
    ours.borrow_from(theirs)
    theirs.borrow_from(ours)
    live = [one for one in versions if one.is_page and is_address(one.name) and not one.pages[""].archived]
    stored = [one for one in versions if not one.is_page]
    is_wanted = crawling.always or any(len(one.pages) > 1 for one in stored)
    if live and len(live) + len(stored) == 2 and is_wanted:
        fetch_sites(live, stored, crawling, progress)
    return versions


def usual_viewport(versions: tuple[Version, Version]) -> tuple[int, int] | None:
    """That of a saved snapshot, if a version begins with one."""
    firsts = [task for version in versions for task in list(version.pages.values())[:1]]
    return next((saved.viewport for task in firsts if (saved := saved_snapshot(task.name))), None)


def site_changes(
    old: Version,
    new: Version,
    browser: Browser,
    *,
    crops: bool,
    workers: int | None,
    scheduler: str | None,
    progress: Progress,
) -> SiteChanges:
    pairs = paired(old, new)
    result = SiteChanges(old.name, new.name, old.is_page or new.is_page)
    if result.is_page:
        result.pages.append(_page_changes(crops, pairs[0], browser))
        return result
    result.added = [pair.path for pair in pairs if pair.old is None]
    result.removed = [pair.path for pair in pairs if pair.new is None]
    result.failed = {
        path: reason for version in (old, new) for path, reason in version.failed.items() if reason
    }
    both = [pair for pair in pairs if pair.old and pair.new]
    outcomes = for_each(both, partial(_page_changes, crops), browser, workers=workers, scheduler=scheduler)
    for done, (pair, outcome) in enumerate(outcomes, 1):
        if isinstance(outcome, Failure):
            result.failed[pair.path] = outcome.reason
        else:
            result.pages.append(outcome)
        progress("Comparing", done, len(both))
    return result


def _page_changes(crops: bool, pair: Pair, browser: Browser) -> PageChanges:
    assert pair.old is not None
    assert pair.new is not None
    old, new = snapshot_of(pair.old, browser), snapshot_of(pair.new, browser)
    changes = find_changes(old, new)
    area = sum(max(change.old_rect.area, change.new_rect.area) for change in changes)
    return PageChanges(
        pair.path,
        pair.old.name,
        pair.new.name,
        changes,
        area / (old.viewport[0] * old.viewport[1]),
        old.missing,
        new.missing,
        crops_of(old, new, changes) if crops else [],
    )
