"""Every error that pagegrain means to raise."""


class PagegrainError(Exception):
    """The root of pagegrain's errors. Its text names the cause and the next step."""


class InputError(PagegrainError):
    """A page, a stored file or an option cannot be used as given."""


class OutputError(PagegrainError):
    """A result could not be written."""


class BrowserError(PagegrainError):
    """Chromium could not be found or started, or could not draw a page."""


class FetchError(PagegrainError):
    """An address could not be fetched."""

    def __init__(self, url: str, reason: str, status: int | None = None) -> None:
        super().__init__(url, reason, status)
        self.url = url
        self.reason = reason
        self.status = status

    def __str__(self) -> str:
        return f"Could not fetch {self.url}: {self.reason}"


class MissingExtraError(PagegrainError, ImportError):
    """A job needs libraries that the core install leaves out."""

    def __init__(self, job: str, extra: str) -> None:
        super().__init__(job, extra)
        self.job = job
        self.extra = extra

    def __str__(self) -> str:
        return (
            f"{self.job} needs pagegrain's {self.extra} extra. "
            f"In a clone of pagegrain, run: pip install '.[{self.extra}]'"
        )


class NoRecordsError(PagegrainError):
    """The page holds no list, or none that fits what was asked for."""

    def __init__(self, source: str, advice: str) -> None:
        super().__init__(source, advice)
        self.source = source
        self.advice = advice

    def __str__(self) -> str:
        return f"Found no list in {self.source}. {self.advice}"


class WrapperMismatchError(PagegrainError):
    """The page is not of the template that the wrapper was learned from."""

    def __init__(self, source: str, likeness: float) -> None:
        super().__init__(source, likeness)
        self.source = source
        self.likeness = likeness

    def __str__(self) -> str:
        return (
            f"The wrapper does not fit {self.source}: the nearest match there is {self.likeness:.0%} alike. "
            "That page needs a wrapper of its own: learn one from it alone."
        )
