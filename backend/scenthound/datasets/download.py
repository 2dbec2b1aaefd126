"""Public Pyrfume archives, fetched only when someone asks for one by name."""

import os
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import urlopen

from scenthound.datasets import limits
from scenthound.datasets.files import File
from scenthound.datasets.manifest import citation, read_manifest
from scenthound.datasets.report import Progress
from scenthound.errors import InputError

DEFAULT_SOURCE = "https://raw.githubusercontent.com/pyrfume/pyrfume-data/main"
SUGGESTED = {
    "arctander_1960": "Arctander's perfume and flavor chemicals, with odor words",
    "leffingwell": "Leffingwell's flavor and fragrance molecules, with odor words",
    "dravnieks_1985": "Dravnieks's atlas: a panel's ratings on 146 odors",
    "keller_2016": "Keller and Vosshall: untrained subjects' ratings",
}
_NAME = re.compile(r"[A-Za-z0-9][\w-]{0,79}", re.ASCII)
_WANTED = re.compile(r"(molecules|stimuli|behaviou?r[\w-]*)\.csv", re.ASCII)
_TERMS_BYTES = 1_000_000
_TIMEOUT_SECONDS = 20


class _Absent(InputError):
    pass


@dataclass(frozen=True)
class Archive:
    """What is shown before the data is fetched."""

    name: str
    citation: str
    remarks: str
    licence: str  # "" if the archive states none
    files: tuple[str, ...]


def about(name: str) -> Archive:
    """Fetches only the manifest and the licence."""
    if not _NAME.fullmatch(name):
        raise InputError(f"“{name}” is not the name of an archive, such as arctander_1960.")
    try:
        manifest = read_manifest(_small_file(name, "manifest.toml"))
    except _Absent:
        known = ", ".join(SUGGESTED)
        raise InputError(f"Pyrfume has no archive “{name}”. Some that it has: {known}.") from None
    try:
        licence = _small_file(name, "LICENSE").text()
    except _Absent:
        licence = ""
    listed = [file for entries in manifest.values() for file in entries if _WANTED.fullmatch(file)]
    if "molecules.csv" not in listed or not any(file.startswith("behav") for file in listed):
        raise InputError(f"The archive “{name}” does not have both molecules and behaviour.")
    limits.check(name, len(listed), limits.MAX_FILES, "files")
    files = ("manifest.toml", *(["LICENSE"] if licence else []), *dict.fromkeys(listed))
    remarks = manifest.get("source", {}).get("extra", "")
    return Archive(name, citation(manifest), remarks, licence, files)


def download(archive: Archive, parent: Path, progress: Progress) -> Path:
    """The new folder. It appears only when it is complete."""
    folder, size = parent / archive.name, 0
    if folder.exists():
        raise InputError(f"{folder} exists already. Move it away, or download to another folder.")
    try:
        parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=parent, prefix=".download-") as scratch:
            partial = Path(scratch, archive.name)
            partial.mkdir()
            for position, file in enumerate(archive.files):
                with (partial / file).open("wb") as stream:
                    for block in _blocks(archive.name, file):
                        progress(f"Downloading {file}", position / len(archive.files))
                        size += stream.write(block)
                        limits.check(archive.name, size, limits.MAX_BYTES, "bytes or more")
            shutil.move(partial, folder)
    except OSError as error:
        raise InputError(f"Cannot write to {parent}: {error.strerror}.") from None
    return folder


def _by_hand(name: str) -> str:
    return (
        f"To bring it by hand: on a connected machine, copy the folder “{name}” from "
        "github.com/pyrfume/pyrfume-data, then import that folder, or a zip of it."
    )


def _small_file(name: str, file: str) -> File:
    content = b""
    for block in _blocks(name, file):
        content += block
        limits.check(file, len(content), _TERMS_BYTES, "bytes or more")
    return File(file, lambda: content)


def _blocks(name: str, file: str) -> Iterator[bytes]:
    source = os.environ.get("SCENTHOUND_PYRFUME_URL", DEFAULT_SOURCE).rstrip("/")
    try:
        with urlopen(f"{source}/{name}/{quote(file)}", timeout=_TIMEOUT_SECONDS) as response:
            while block := response.read(1 << 18):
                if block.startswith(b"version https://git-lfs"):
                    raise OSError("it is kept in Git LFS")
                yield block
            if response.length:
                raise OSError("the connection closed early")
    except (OSError, HTTPException, ValueError) as error:
        fault = _Absent if isinstance(error, HTTPError) and error.code == 404 else InputError
        reason = getattr(error, "reason", error)
        raise fault(
            f"{file} of “{name}” could not be fetched ({reason}). {_by_hand(name)}"
        ) from None
