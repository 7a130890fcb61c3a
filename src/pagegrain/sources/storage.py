"""Files and folders, on this machine or wherever fsspec reaches. Local paths need no fsspec."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from pagegrain.errors import InputError, MissingExtraError
from pagegrain.files import replacing

_REMOTE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+(://|::)")
_SIGNS_OF_CHANGE = ("ETag", "etag", "mtime", "LastModified", "last_modified", "updated")


@dataclass(frozen=True, slots=True)
class Place:
    """A path, or an address such as s3://bucket/key. Failures are OSErrors, as with Path."""

    address: str

    def __str__(self) -> str:
        return self.address

    def __truediv__(self, name: str) -> "Place":
        return Place(f"{self.address.rstrip('/')}/{name}" if self.remote else str(Path(self.address, name)))

    @property
    def remote(self) -> bool:
        return _REMOTE.match(self.address) is not None

    @property
    def name(self) -> str:
        return self.address.rstrip("/").rpartition("/")[2] if self.remote else Path(self.address).name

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
            facts = self._ask("info")
            return f"{facts.get('size')} {next((facts[k] for k in _SIGNS_OF_CHANGE if k in facts), '')}"
        status = Path(self.address).stat()
        return f"{status.st_size} {status.st_mtime_ns}"

    def listing(self) -> list[tuple[str, bool]]:
        """The names in a folder, sorted, each with whether it is a folder too."""
        if self.remote:
            path = self._resolved()[1].rstrip("/")
            found = ((entry["name"].rstrip("/"), entry["type"]) for entry in self._ask("ls", detail=True))
            return sorted((n.rpartition("/")[2], kind == "directory") for n, kind in found if n != path)
        with os.scandir(self.address) as entries:
            return sorted((entry.name, entry.is_dir()) for entry in entries)

    def open(self) -> BinaryIO:
        file: BinaryIO = self._ask("open", mode="rb") if self.remote else Path(self.address).open("rb")  # noqa: SIM115
        return file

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
        return getattr(filesystem, method)(path, **options)

    def _resolved(self) -> tuple[Any, str]:
        try:
            from fsspec import url_to_fs
        except ImportError as error:
            raise MissingExtraError(f"Reaching {self.address}", "dask") from error
        try:
            # Workers write where others read, so a remembered listing would be wrong.
            filesystem, path = url_to_fs(self.address, use_listings_cache=False)
        except (ImportError, ValueError) as error:
            raise InputError(f"Cannot reach {self.address} through fsspec: {error}") from error
        return filesystem, path
