"""One self-contained page that shows what changed on a site, the most changed page first."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace

from pagegrain.changes.change import Change
from pagegrain.output.looks.crops import Crops, change_list
from pagegrain.output.templating import filled, resource
from pagegrain.output.terminal import counted

_EVERYWHERE = 3  # pages, from which a change that they share is told once
_SCREEN_WEIGHT = 3  # changes that a whole changed screen counts as


@dataclass(frozen=True, slots=True)
class PageChanges:
    path: str
    old: str
    new: str
    changes: list[Change]
    screens: float  # the area of its changes
    old_missing: tuple[str, ...]  # style sheets
    new_missing: tuple[str, ...]
    crops: list[Crops]

    @property
    def weight(self) -> float:
        return len(self.changes) + _SCREEN_WEIGHT * self.screens

    @property
    def name(self) -> str:
        return self.path or "/"


@dataclass(slots=True)
class SiteChanges:
    old: str
    new: str
    is_page: bool  # whether it is two single pages that were compared
    pages: list[PageChanges] = field(default_factory=list)  # those that both have
    added: list[str] = field(default_factory=list)  # paths
    removed: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)

    @property
    def changed(self) -> list[PageChanges]:
        return sorted((page for page in self.pages if page.changes), key=lambda page: -page.weight)

    def summary(self) -> str:
        if self.is_page:
            return counted(len(self.pages[0].changes), "change") if self.changed else "Nothing changed"
        counts = {"new": self.added, "gone": self.removed, "not compared": self.failed}
        others = [f"{len(paths):,} {name}" for name, paths in counts.items() if paths]
        return ", ".join([f"{len(self.changed):,} of {counted(len(self.pages), 'page')} changed", *others])

    def shared_and_own(self) -> tuple[list[tuple[PageChanges, int]], list[PageChanges]]:
        """Each change that many pages share, on its first page and with their number; then the rest."""
        counts = Counter(key for page in self.pages for key in set(map(_identity, page.changes)))
        shared: dict[tuple[str, ...], tuple[PageChanges, int]] = {}
        own = []
        for page in self.changed:
            kept = []
            for number, change in enumerate(page.changes):
                if (count := counts[key := _identity(change)]) < _EVERYWHERE:
                    kept.append(number)
                elif key not in shared:
                    shared[key] = _only(page, [number]), count
            if kept:
                own.append(_only(page, kept))
        return sorted(shared.values(), key=lambda one: -one[1]), own


def _identity(change: Change) -> tuple[str, ...]:
    """A new rule in a style sheet meets other words on each page."""
    return change.kind, change.before, change.after, "" if change.kind == "style" else change.detail


def _only(page: PageChanges, numbers: list[int]) -> PageChanges:
    crops = [page.crops[number] for number in numbers if number < len(page.crops)]
    return replace(page, changes=[page.changes[number] for number in numbers], crops=crops)


def site_report(site: SiteChanges) -> str:
    shared, own = site.shared_and_own()
    return filled(
        "looks/site_report.html.j2",
        {"listed": lambda page: change_list(page.changes, page.crops)},
        css=resource("looks/reports.css"),
        site=site,
        shared=shared,
        own=own,
        anchors={page.path: f"page-{number}" for number, page in enumerate(own, 1)},
    )
