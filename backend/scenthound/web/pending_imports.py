"""Imports that are being previewed. They live in memory and a temporary folder, never the store."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from scenthound.datasets.dataset import Dataset
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.report import Progress, Report
from scenthound.errors import InputError
from scenthound.store.refusals import NotFound
from scenthound.web.services import Services

PER_PERSON = 3
LIFETIME_SECONDS = 4 * 3600

_log = logging.getLogger(__name__)


class _Superseded(Exception):
    """Ends a reading whose options have since been changed."""


@dataclass
class Reading:
    """The files, read with one set of options."""

    options: ImportOptions
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    stage: str = "Waiting to start"
    share: float = 0
    error: str | None = None
    dataset: Dataset | None = None
    preview: dict[str, Any] | None = None


@dataclass
class PendingImport:
    owner_id: str
    name: str
    # Gives the paths to read. It is called once, and may download them.
    fetch: Callable[[Progress], list[Path]]
    cleanup: ExitStack
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    paths: list[Path] = field(default_factory=list)
    choices: dict[str, list[str]] = field(default_factory=dict)
    reading: Reading | None = None
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)  # held while the files are in use

    @property
    def files(self) -> list[Path]:
        listed = (sorted(path.iterdir()) if path.is_dir() else [path] for path in self.paths)
        return [file for files in listed for file in files]

    def read(self, reading: Reading) -> None:
        from scenthound.datasets.load import load_files
        from scenthound.datasets.preview import preview

        def progress(stage: str, share: float) -> None:
            if self.reading is not reading:
                raise _Superseded
            reading.stage, reading.share = stage, share

        try:
            self.paths = self.paths or self.fetch(progress)
            report = Report(progress, choices=self.choices)
            reading.dataset = load_files(self.paths, reading.options, report)
            reading.preview = preview(reading.dataset)
        except _Superseded:
            pass
        except InputError as error:
            reading.error = str(error)
        except Exception:
            _log.exception("An import failed")
            reading.error = "Reading failed for a reason that the server's log gives."


class PendingImports:
    """Used from the event loop only."""

    def __init__(self) -> None:
        self._by_id: dict[str, PendingImport] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def add(self, pending: PendingImport, services: Services) -> None:
        self._by_id[pending.id] = pending
        own = [each for each in self._by_id.values() if each.owner_id == pending.owner_id]
        for oldest in own[:-PER_PERSON]:
            self.discard(oldest.id)
        asyncio.get_running_loop().call_later(LIFETIME_SECONDS, self.discard, pending.id)
        self.read(pending, ImportOptions(), services)

    def get(self, import_id: str, owner_id: str) -> PendingImport:
        pending = self._by_id.get(import_id)
        if pending is None or pending.owner_id != owner_id:
            raise NotFound(
                "This preview has ended, and nothing was stored. Choose the files again."
            )
        return pending

    def read(self, pending: PendingImport, options: ImportOptions, services: Services) -> None:
        reading = pending.reading = Reading(options)

        async def in_turn() -> None:
            async with pending.turn:
                if pending.reading is reading:
                    await services.compute(pending.read, reading)

        self._run(asyncio.create_task(in_turn()))

    def discard(self, import_id: str) -> None:
        if (pending := self._by_id.pop(import_id, None)) is None:
            return
        pending.reading = None

        async def in_turn() -> None:
            async with pending.turn:
                pending.cleanup.close()

        self._run(asyncio.create_task(in_turn()))

    async def close(self) -> None:
        for import_id in list(self._by_id):
            self.discard(import_id)
        await asyncio.gather(*self._tasks)

    def _run(self, task: asyncio.Task[None]) -> None:
        # The event loop holds its tasks only weakly.
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
