"""The option schema, as `varsieve --schema` prints it."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class Option:
    name: str
    type: Literal["flag", "integer", "number", "text", "numbers", "texts"]
    default: bool | int | float | str | None
    choices: list[str]
    group: str
    help: str


@dataclass(frozen=True)
class Verb:
    name: str
    summary: str
    options: list[Option]
    #: Options for reading and writing files, which only the command line has.
    shell_options: list[Option]

    @property
    def on_command_line(self) -> bool:
        return bool(self.shell_options)


def read_schema(program: Path) -> list[Verb]:
    printed = subprocess.run([program, "--schema"], check=True, capture_output=True).stdout
    return [
        Verb(
            verb["name"],
            verb["summary"],
            [Option(**option) for option in verb["options"]],
            [Option(**option) for option in verb["shell_options"]],
        )
        for verb in json.loads(printed)
    ]
