"""How to ask for pages. Apart from the fetching itself, so that a command's options load no HTTP."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pagegrain.errors import InputError

TIMEOUT = 30.0  # seconds for one try
RETRIES = 3
DELAY = 1.0  # seconds between a site's last request or answer, and the next request to it
PARALLEL = 4
DOWNLOAD_LIMIT = 500.0  # megabytes a file
LONGEST_DELAY = 3600.0
_LONGEST_TIMEOUT = 1e6  # Windows can wait no longer than 4e6 seconds.


@dataclass(frozen=True, slots=True)
class Settings:
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)  # with the cookies that were named
    cookie_file: Path | None = None
    proxy: str | None = field(default=None, repr=False)
    timeout: float = TIMEOUT
    retries: int = RETRIES
    delay: float = DELAY
    parallel: int = PARALLEL  # the most requests that are under way at once
    robots: bool = True  # whether robots.txt is obeyed
    other_sites: bool = False
    render: bool = False
    scroll: int = 0
    cache: Path | None = None
    refresh: bool = False

    def __post_init__(self) -> None:
        if not 0 < self.timeout <= _LONGEST_TIMEOUT:
            raise InputError(
                f"The timeout is {self.timeout}. Give a number of seconds above 0, up to a million."
            )
        if not 0 <= self.delay <= LONGEST_DELAY:
            raise InputError(f"The delay is {self.delay}. Give seconds, from 0 to {LONGEST_DELAY:.0f}.")
        if self.parallel < 1:
            raise InputError(f"Cannot make {self.parallel} requests at once. Give a number from 1 up.")
        if self.refresh and not self.cache:
            raise InputError("There is no cache to refresh. Name one, as in --cache site.warc.gz")

    @property
    def renders(self) -> bool:
        return self.render or self.scroll != 0
