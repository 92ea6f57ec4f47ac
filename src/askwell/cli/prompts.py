"""Reading a person's replies."""

import sys

from askwell.cli.output import Output
from askwell.observer.display import printable

QUIT = ("q", "quit", "exit")


def hear(prompt: str, output: Output) -> str:
    """A line, in lower case. The end of the input is as good as quitting."""
    stream = sys.stderr if output.layout else sys.stdout
    print(printable(prompt), end="", file=stream, flush=True)
    line = sys.stdin.readline()
    if not (line and sys.stdin.isatty()):
        print(printable(line.strip()), file=stream)
    return line.strip().lower().replace("’", "'").rstrip(".!") if line else "q"
