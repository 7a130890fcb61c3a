"""Files and folders, on this machine or wherever fsspec reaches. Local paths need no fsspec."""

import os
import re
import shutil
import stat
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from io import BufferedReader, BytesIO, RawIOBase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar
from zipfile import BadZipFile

from pagegrain.errors import InputError, MissingExtraError
from pagegrain.files import replacing

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

READ_AHEAD = 2 << 20  # S3's default is 50 MB, which would be fetched to read one record.
PAUSES = (0.5, 2.0, 8.0)  # in seconds, before each further try at remote storage

Result = TypeVar("Result")

_REMOTE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+(://|::)")
_CHAIN = re.compile(r"::(?![0-9A-Fa-f:.]*\])")  # but not in an IPv6 address
_SIGNS_OF_CHANGE = ("ETag", "etag", "mtime", "LastModified", "last_modified", "updated")


class UnreachableError(OSError):
    """Remote storage failed again and again, in a way that may pass."""


@dataclass(frozen=True, slots=True)
class Place:
    """A path, or an address such as s3://bucket/key. Failures are OSErrors, as with Path."""

    address: str

    def __str__(self) -> str:
        return self.address

    def __truediv__(self, name: str) -> "Place":
        if not self.remote:
            return Place(str(Path(self.address, name)))
        # In a chain such as zip://folder::crawl.zip, the path is that of the first link.
        first, *outer = _CHAIN.split(self.address, maxsplit=1)
        protocol, _, path = first.partition("://")
        if "://" not in first:  # a cache, which hands its path on
            return Place(f"{first}::{Place(outer[0]) / name}")
        return Place("::".join([f"{protocol}://{path.rstrip('/')}{'/' * bool(path)}{name}", *outer]))

    @property
    def remote(self) -> bool:
        return _REMOTE.match(self.address) is not None

    @property
    def name(self) -> str:
        if not self.remote:
            return Path(self.address).name
        link = next((link for link in _CHAIN.split(self.address) if "://" in link), self.address)
        return link.rstrip("/").rpartition("/")[2]

    def absolute(self) -> "Place":
        """The same place, for a process with another working folder."""
        return self if self.remote else Place(os.path.realpath(self.address))

    def exists(self) -> bool:
        return bool(self._ask("exists")) if self.remote else Path(self.address).exists()

    def is_folder(self) -> bool:
        return bool(self._ask("isdir")) if self.remote else Path(self.address).is_dir()

    def stamp(self) -> str:
        """A text that changes when the file does."""
        if self.remote:
            return _remote_stamp(self._ask("info"))
        status = Path(self.address).stat()
        return f"{status.st_size} {status.st_mtime_ns}"

    def listing(self) -> Iterator[tuple[str, bool, str]]:
        """What a folder holds, in no order: each name, whether it is a folder, and its stamp."""
        if self.remote:
            path = self._resolved()[1].rstrip("/")
            for facts in self._ask("ls", detail=True):
                if (name := facts["name"].rstrip("/")) != path:
                    yield name.rpartition("/")[2], facts["type"] == "directory", _remote_stamp(facts)
            return
        with os.scandir(self.address) as entries:
            for entry in entries:
                try:
                    is_folder, stamp = entry.is_dir(), Place(entry.path).stamp()
                except OSError:  # a link to nowhere, which opening it will report
                    is_folder, stamp = False, ""
                yield entry.name, is_folder, stamp

    def open(self) -> BinaryIO:
        """The file, to be read from any offset."""
        if self.remote:
            return BufferedReader(_RemoteFile(*self._resolved()), 1 << 16)
        if not stat.S_ISREG(Path(self.address).stat().st_mode):
            raise OSError("It is a pipe or a device, not a file")  # Opening a pipe can wait for ever.
        return Path(self.address).open("rb")

    def read_bytes(self) -> bytes:
        with self.open() as file:
            return file.read()

    @contextmanager
    def writing(self) -> Iterator[Path]:
        """Give a local draft path, whose content goes to this place once the block ends without an error."""
        if not self.remote:
            with replacing(self.address) as draft:
                yield draft
            return
        filesystem, path = self._resolved()
        with TemporaryDirectory(prefix="pagegrain-") as scratch:
            yield Path(scratch, self.name)
            # Object stores show a file only when it is whole, but SFTP and its like do not.
            beside = f"{path.rpartition('/')[0]}/.{self.name}.{os.urandom(4).hex()}.part"
            with _as_os_errors():
                filesystem.put_file(str(Path(scratch, self.name)), beside)
                filesystem.mv(beside, path)

    def write_bytes(self, content: bytes) -> None:
        with self.writing() as draft:
            draft.write_bytes(content)

    def make_folder(self) -> None:
        if self.remote:
            self._ask("makedirs", exist_ok=True)
        else:
            Path(self.address).mkdir(parents=True, exist_ok=True)

    def remove(self) -> None:
        """Delete a file, or a folder with all that it holds, if it is there."""
        with suppress(FileNotFoundError):
            if self.remote:
                self._ask("rm", recursive=True)
            elif self.is_folder():
                shutil.rmtree(self.address)
            else:
                Path(self.address).unlink()

    def _ask(self, method: str, **options: object) -> Any:
        filesystem, path = self._resolved()
        return _retried(lambda: getattr(filesystem, method)(path, **options))

    def _resolved(self) -> tuple[Any, str]:
        try:
            from fsspec import url_to_fs
        except ImportError as error:
            raise MissingExtraError(f"Reaching {self.address}", "dask") from error
        try:
            # Workers write where others read, so a remembered listing would be wrong.
            filesystem, path = url_to_fs(self.address, use_listings_cache=False)
        except Exception as error:
            raise InputError(f"Cannot reach {self.address} through fsspec: {error}") from error
        return filesystem, path


class _RemoteFile(RawIOBase):
    """Makes a file of fsspec a standard one. Its own `readline` takes no limit, and its errors are many."""

    _file: BinaryIO = BytesIO()  # to close, if opening fails

    def __init__(self, filesystem: Any, path: str) -> None:
        self._filesystem = filesystem  # That of a zip file closes it once nothing refers to it.
        self._file = _retried(lambda: filesystem.open(path, mode="rb", block_size=READ_AHEAD))

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        with _as_os_errors():
            self._file.seek(offset, whence)
            return self._file.tell()

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view, position = memoryview(buffer), self._file.tell()

        def read() -> bytes:
            if self._file.tell() != position:
                self._file.seek(position)
            return self._file.read(len(view))

        piece = _retried(read)
        view[: len(piece)] = piece
        return len(piece)

    def close(self) -> None:
        self._file.close()
        super().close()


def _remote_stamp(facts: dict[str, object]) -> str:
    return f"{facts.get('size')} {next((facts[key] for key in _SIGNS_OF_CHANGE if key in facts), '')}"


def _retried(action: Callable[[], Result]) -> Result:
    pauses = iter(PAUSES)
    while True:
        try:
            with _as_os_errors():
                return action()
        except OSError as error:
            if not _may_pass(error):
                raise
            if (pause := next(pauses, None)) is None:
                cause = error.__cause__ if isinstance(error, FileNotFoundError) else error
                raise UnreachableError(str(cause)) from error
            time.sleep(pause)


def _may_pass(error: OSError) -> bool:
    # For HTTP, fsspec calls a file missing whatever went wrong, and leaves the truth in the cause.
    cause = error.__cause__ or error
    if isinstance(status := getattr(cause, "status", None), int):
        return status >= 500 or status in (408, 429)
    if isinstance(error, FileNotFoundError):
        return type(cause).__module__.startswith("aiohttp") or isinstance(cause, TimeoutError)
    lasting = (PermissionError, IsADirectoryError, NotADirectoryError, FileExistsError)
    of_content = (ValueError, LookupError, TypeError, NotImplementedError, BadZipFile, zlib.error)
    return not isinstance(error, lasting) and not isinstance(cause, of_content)


@contextmanager
def _as_os_errors() -> Iterator[None]:
    """Each fsspec back end lets its own library's errors through, such as for missing credentials."""
    try:
        yield
    except OSError:
        raise
    except Exception as error:
        raise OSError(f"{type(error).__name__}: {error}") from error
