"""Uploaded files, on disk for as long as it takes to read them."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from starlette.datastructures import UploadFile

from scenthound.errors import InputError


def _own_name(upload: UploadFile) -> str:
    """The name says what a file is; any folders in it, of either kind of slash, are dropped."""
    name = PureWindowsPath(upload.filename or "").name
    if name in ("", "..") or "\0" in name or len(name.encode()) > 255:
        raise InputError("Choose a file to upload; it needs a name of at most 255 bytes.")
    return name


@contextmanager
def saved_uploads(uploads: Sequence[UploadFile]) -> Iterator[list[Path]]:
    with TemporaryDirectory(prefix="scenthound-") as folder:
        paths = [Path(folder, _own_name(upload)) for upload in uploads]
        for upload, path in zip(uploads, paths, strict=True):
            if path.exists():
                raise InputError(f"Two of the files are named “{path.name}”.")
            with path.open("wb") as file:
                shutil.copyfileobj(upload.file, file)
        try:
            yield paths
        except InputError as error:
            error.args = (str(error).replace(f"{folder}/", ""),)
            raise
