"""The finished labels of an unfinished atlas, in the user's cache folder."""

import hashlib
import json
from contextlib import suppress

from platformdirs import user_cache_path

from scenthound.analysis.atlas.result import Entry
from scenthound.analysis.search import ENGINE_VERSION
from scenthound.analysis.settings import Settings
from scenthound.datasets.dataset import Dataset
from scenthound.datasets.storage import to_bytes


class Checkpoint:
    """A line of JSON for each label, in a file named after all that the entries depend on."""

    def __init__(self, dataset: Dataset, settings: Settings, max_rules: int) -> None:
        asked = settings.model_dump(mode="json", exclude={"threads", "target"})
        recipe = json.dumps([ENGINE_VERSION, asked, max_rules])
        name = hashlib.sha256(to_bytes(dataset) + recipe.encode()).hexdigest()
        self.path = user_cache_path("scenthound") / "atlas" / f"{name}.jsonl"
        self.trouble = ""  # why a label could not be kept

    def read(self) -> dict[str, Entry]:
        entries = {}
        with suppress(OSError):
            for line in self.path.read_bytes().splitlines():
                with suppress(ValueError):  # a line that a crash cut off
                    entry = json.loads(line)
                    entries[entry["label"]] = entry
        return entries

    def add(self, label: str, entry: Entry) -> None:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self.path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps(entry))
        except OSError as error:
            self.trouble = f"Finished labels could not be kept in {self.path.parent}: {error}"

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()
