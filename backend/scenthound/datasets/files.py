"""The files behind a path: itself, a folder's, or those packed in a zip or gzip."""

import gzip
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from charset_normalizer import from_bytes

from scenthound.datasets import limits
from scenthound.datasets.formats import BY_SUFFIX, FORMAT_NAMES
from scenthound.errors import InputError


@dataclass(frozen=True)
class File:
    name: str
    _read: Callable[[], bytes]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem.lower()

    def content(self) -> bytes:
        try:
            return self._read()
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise InputError(f"{self.name} cannot be read: {error}.") from None

    def text(self, encoding: str | None = None) -> str:
        content = self.content()
        try:
            if encoding:
                text = content.decode(encoding)
            else:
                # SMILES and long numbers look like noise to the detector, so allow any amount.
                usual = ["utf_8", "utf_16", "cp1252"]
                matches = from_bytes(content, cp_isolation=usual, threshold=100)
                # Its own ranking puts Windows-1252 above valid UTF-8 that holds a − or a °.
                match = min(matches, key=lambda each: each.encoding == "cp1252", default=None)
                text = "\0" if match is None else str(match)
        except (LookupError, UnicodeError) as error:
            raise InputError(f"{self.name} cannot be read as {encoding}: {error}.") from None
        if "\0" in text[:10_000] or text.startswith("%PDF"):
            if self.suffix not in BY_SUFFIX:
                raise InputError(f"{self.name} is not a table. Scenthound reads {FORMAT_NAMES}.")
            raise InputError(
                f"{self.name} is not text in UTF-8, UTF-16 or Windows-1252. If it is a table, "
                "name its encoding (--encoding) or save it as CSV UTF-8."
            )
        if text.startswith("version https://git-lfs"):
            raise InputError(f"{self.name} is only a Git LFS pointer. Fetch the file itself.")
        return text.removeprefix("\ufeff")


def files_at(path: Path) -> list[File]:
    """Nothing is read, or unpacked, until a file's content is asked for."""
    try:
        if not path.is_dir():
            return _unpack(path)
        paths = sorted(each for each in path.iterdir() if each.is_file() and _visible(each.name))
        limits.check(path.name, len(paths), limits.MAX_FILES, "files")
        return [_plain(each) for each in paths]
    except FileNotFoundError:
        raise InputError(f"There is no file or folder named “{path}”.") from None
    except (OSError, zipfile.BadZipFile) as error:
        raise InputError(f"{path.name} cannot be read: {error}.") from None


def check_unpacked(name: str, archive: zipfile.ZipFile) -> None:
    # zipfile yields no more of a member than its declared size, so that size can be trusted.
    size = sum(member.file_size for member in archive.infolist())
    limits.check(name, size, limits.MAX_UNPACKED_BYTES, "bytes when unpacked")


def _visible(name: str) -> bool:
    return not name.startswith((".", "~$", "__MACOSX"))


def _plain(path: Path) -> File:
    if path.suffix.lower() == ".gz":
        return File(path.stem, partial(_read_gzip, path))
    return File(path.name, partial(_read_plain, path))


def _unpack(path: Path) -> list[File]:
    limits.check(path.name, path.stat().st_size, limits.MAX_BYTES, "bytes")
    if path.suffix.lower() != ".zip":
        return [_plain(path)]
    with zipfile.ZipFile(path) as archive:
        limits.check(path.name, len(archive.infolist()), limits.MAX_FILES, "files")
        check_unpacked(path.name, archive)
        members = [PurePosixPath(each.filename) for each in archive.infolist() if not each.is_dir()]
    members = [member for member in members if all(map(_visible, member.parts))]
    # A zipped folder is read like the folder: its own files, not those of folders within it.
    depth = min((len(member.parts) for member in members), default=0)
    members = sorted(member for member in members if len(member.parts) == depth)
    if len({member.parent for member in members}) > 1:
        raise InputError(f"{path.name} holds several folders. Zip only the one to import.")
    return [File(member.name, partial(_read_member, path, str(member))) for member in members]


def _read_plain(path: Path) -> bytes:
    limits.check(path.name, path.stat().st_size, limits.MAX_BYTES, "bytes")
    with path.open("rb") as stream:
        # A pipe has no size to check beforehand.
        content = stream.read() if path.is_file() else stream.read(limits.MAX_BYTES + 1)
    limits.check(path.name, len(content), limits.MAX_BYTES, "bytes or more")
    return content


def _read_member(path: Path, member: str) -> bytes:
    with zipfile.ZipFile(path) as archive:
        return archive.read(next(n for n in archive.namelist() if str(PurePosixPath(n)) == member))


def _read_gzip(path: Path) -> bytes:
    with gzip.open(path) as stream:
        # Seeking measures the content without holding it.
        size = stream.seek(limits.MAX_UNPACKED_BYTES + 1)
        limits.check(path.name, size, limits.MAX_UNPACKED_BYTES, "bytes or more when unpacked")
        stream.seek(0)
        return stream.read()
