"""What a long run left out while it went on."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pagegrain.errors import InputError, NoRecordsError, PagegrainError, WrapperMismatchError
from pagegrain.output.terminal import counted


class IncompleteError(PagegrainError):
    """The rows so far are right, but a wall or a pager kept the run from the others."""


class OwnFaultError(InputError):
    """Stands for an exception that pagegrain did not mean to raise."""


def own_fault(name: str, error: Exception) -> OwnFaultError:
    fault = f"{type(error).__name__}: {str(error)[:200]}"
    return OwnFaultError(f"pagegrain itself failed on {name} ({fault}). Please report that, with the page.")


@contextmanager
def own_faults_named(name: str) -> Iterator[None]:
    try:
        yield
    except PagegrainError:
        raise
    except Exception as error:
        raise own_fault(name, error) from error


class Losses:
    """Tells of each loss as it happens, and remembers the worst."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self.count = 0
        self._nouns: Counter[str] = Counter()
        self.has_errors = False  # as against pages that only have no list
        self.is_cut_short = False  # The table lacks rows or cells that an undisturbed run would have.

    def __str__(self) -> str:
        return " and ".join(counted(number, noun) for noun, number in self._nouns.items())

    def add(self, error: PagegrainError, noun: str = "page", *, cuts_short: bool = False) -> None:
        is_error = not isinstance(error, NoRecordsError | WrapperMismatchError)
        self.count += 1
        self._nouns[noun] += 1
        self.has_errors |= is_error
        self.is_cut_short |= cuts_short
        self._tell(f"Error: {error}" if is_error else str(error))

    def cut_short(self) -> None:
        """For a loss that a table's note tells of."""
        self.has_errors = self.is_cut_short = True
