"""The stored formats: JSON that names its kind and version, and opens at any earlier version."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wordsieve.errors import FileError

MAX_SMALL_VALUES = 4_000_000
_SMALL_BYTES = 12

Document = dict[str, Any]


def check_json_size(text: str, source: str) -> None:
    """Refuse JSON of so many small values that it would take many times its size in memory."""
    values = sum(map(text.count, ",[{"))
    if values > max(MAX_SMALL_VALUES, len(text) // _SMALL_BYTES):
        raise FileError(f"{source} is over the limit of {MAX_SMALL_VALUES:,} entries.")


def parse_json(text: str | bytes, source: str) -> Any:
    """The value of a JSON document that came from `source`."""
    check_json_size(text if isinstance(text, str) else text.decode("latin-1"), source)
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise FileError(f"{source} is not valid JSON: {error}.") from error


@dataclass(frozen=True)
class Format:
    """One kind of stored file. To change it, add a migration, which raises its version."""

    kind: str
    migrations: tuple[Callable[[Document], Document], ...] = ()
    """The first turns a document of version 1 into one of version 2, and so on."""

    @property
    def version(self) -> int:
        """The version that is written."""
        return len(self.migrations) + 1

    def text(self, **fields: Any) -> str:
        """A document with these fields."""
        document = {"format": f"wordsieve-{self.kind}", "version": self.version, **fields}
        return json.dumps(document, ensure_ascii=False, separators=(",", ":")) + "\n"

    def parse(self, text: str | bytes, source: str) -> Document:
        """The fields of a document of any version so far, as the present version has them."""
        document = parse_json(text, source)
        if not isinstance(document, dict) or document.get("format") != f"wordsieve-{self.kind}":
            raise FileError(f"{source} is not a wordsieve {self.kind} file.")
        damaged, version = f"{source} is a damaged {self.kind} file", document.get("version")
        if not isinstance(version, int) or version < 1:
            raise FileError(f"{damaged}: its version is not a number from 1 up.")
        if version > self.version:
            raise FileError(
                f"{source} is a {self.kind} file of version {version}, and this wordsieve "
                f"reads up to version {self.version}. A newer release may open it."
            )
        try:
            for migrate in self.migrations[version - 1 :]:
                document = migrate(document)
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            raise FileError(f"{damaged}: it is not what version {version} holds.") from error
        return {**document, "version": self.version}
