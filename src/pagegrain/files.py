"""Writing a file whole or not at all."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pagegrain.errors import OutputError


def spare(inputs: Iterable[str | os.PathLike[str] | None], output: str | os.PathLike[str] | None) -> None:
    """Refuse an output that would take the place of one of the inputs."""
    if output is None or not Path(output).is_file():
        return
    if any(name and os.path.realpath(name) == os.path.realpath(output) for name in inputs):
        raise OutputError(f"{output} is an input too, and would be lost. Give the output another name.")


def check_writable(path: str | os.PathLike[str]) -> None:
    """Fail now, and not after an hour of fetching or drawing."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise OutputError(f"Cannot write {path}: it is a folder. Give the name of a file.")
    if not Path(path).exists() and not (target.parent.is_dir() and os.access(target.parent, os.W_OK)):
        raise OutputError(f"Cannot write {path}: the folder {target.parent} is missing or read-only.")


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Give a draft path beside `path`, which takes its place once the block ends without an error."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.part")
    try:
        if target.is_dir():
            raise OutputError(f"Could not write {path}: it is a folder. Give the name of a file.")
        if Path(path).exists() and not Path(path).is_file():
            yield Path(path)  # A device or a pipe can be written to, but must never be replaced.
            return
        draft.touch()
        yield draft
        if target.exists():
            draft.chmod(target.stat().st_mode)
        with draft.open("rb+") as written:  # Windows syncs only a handle that may write.
            os.fsync(written.fileno())
        draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(
            f"Could not write {path}: {error.strerror or error}. "
            "Check that its folder exists, can be written to, and has room."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
