"""How long and how often to ask. Apart from the fetching itself, so that a command's options load no HTTP."""

from dataclasses import dataclass

from pagegrain.errors import InputError

TIMEOUT = 30.0  # seconds for one try
RETRIES = 3
DELAY = 1.0  # seconds between one answer of a site and the next request to it
LONGEST_DELAY = 3600.0


@dataclass(frozen=True, slots=True)
class Manners:
    """How to behave when following links."""

    delay: float = DELAY
    robots: bool = True  # whether robots.txt is obeyed
    other_sites: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.delay <= LONGEST_DELAY:
            raise InputError(f"The delay is {self.delay}. Give seconds, from 0 to {LONGEST_DELAY:.0f}.")
