"""The manifest.toml of a Pyrfume archive."""

import tomllib

from scenthound.datasets.files import File
from scenthound.errors import InputError


def read_manifest(file: File) -> dict[str, dict[str, str]]:
    try:
        manifest = tomllib.loads(file.text())
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{file.name} is not valid TOML: {error}.") from None
    return {
        section: {key: str(value) for key, value in entries.items()}
        for section, entries in manifest.items()
        if isinstance(entries, dict)
    }


def citation(manifest: dict[str, dict[str, str]]) -> str:
    source = manifest.get("source", {})
    parts = [
        source.get("authors"),
        source.get("title"),
        source.get("doi") and f"doi:{source['doi']}",
    ]
    return ". ".join(filter(None, parts)) or "not stated in the manifest"
