"""The one exception that the compiler raises."""

from typing import Literal

ErrorKind = Literal["invalid_options", "invalid_input", "unsupported", "internal"]


class CompileError(Exception):
    """Why a compilation failed. `str` gives the whole diagnostic, with the line that is at fault.

    Another compiler may succeed where `kind` is "unsupported" or "internal". `line` and `column` count from 1, and
    are None if the fault has no place. In bitcode the line is 1 and the column counts bytes.
    """

    def __init__(
        self,
        text: str,
        kind: ErrorKind,
        message: str,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        # Pickling, as between worker processes, calls this again with these arguments.
        Exception.__init__(self, text, kind, message, file, line, column)
        self.kind = kind
        self.message = message
        self.file = file
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return str(self.args[0])
