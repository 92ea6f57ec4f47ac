"""The `askwell` command: a thin layer over the API, with a module a command."""

import gc
import io
import os
import sys
import warnings

from askwell.errors import AskwellError

_COMMANDS = {
    "ask": "Suggest the questions worth asking.",
    "score": "Give each question's expected information gain.",
    "answer": "Answer a question on a revealed board.",
    "best": "Find the most informative question of each size.",
    "translate": "Turn English into programs, and programs into English.",
    "fit": "Fit a model to people's questions.",
    "evaluate": "Test a model on held-out boards or people.",
    "reproduce": "Write the paper's tables and figures as one report.",
    "play": "Play Battleship, or twenty questions over a table.",
    "tree": "Export a table's whole questioning strategy.",
    "serve": "Open askwell in a browser.",
}


def main() -> None:
    # Our arrays are too small for BLAS threads to pay for starting them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Programs are many small objects without cycles, and collecting often would only walk them again and again.
    gc.set_threshold(200_000)
    warnings.filterwarnings("ignore", message=r"\d+ tasks ", module="joblib")  # that Ctrl-C cancelled some
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    status = run(sys.argv[1:])
    gc.freeze()  # spares the last collection, which takes a tenth of a short command
    sys.exit(status)


def run(words: list[str]) -> int:
    """The exit status: 0 when all went well, 1 when some rows failed, 2 when nothing could run."""
    from cyclopts import App, CycloptsError, Parameter

    app = App(
        "askwell",
        help="Find the question worth asking.",
        help_format="plaintext",
        default_parameter=Parameter(negative=()),
        result_action="return_value",
        suppress_keyboard_interrupt=False,
    )
    for rank, (name, summary) in enumerate(_COMMANDS.items()):
        app.command(f"askwell.cli.{name}:{name}", name=name, help=summary, sort_key=rank)
    try:
        status = app(words, print_error=False, exit_on_error=False) or 0
        sys.stdout.flush()
        return int(status)
    except (AskwellError, CycloptsError) as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return 130
    except MemoryError:
        return _fail("there is not enough memory for this")
    except OSError as error:
        # Whatever is still buffered would fail again as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 141
        return _fail(f"{error.filename or 'cannot write the output'}: {error.strerror or error}")


def _fail(message: str) -> int:
    from askwell.observer.display import printable

    print(f"askwell: {printable(message)}", file=sys.stderr)
    return 2
