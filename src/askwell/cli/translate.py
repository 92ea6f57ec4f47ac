"""`askwell translate`"""

from askwell.cli.options import Game
from askwell.cli.output import Output
from askwell.errors import InputError


def translate(
    *questions: str,
    file: str | None = None,
    question_column: str = "question",
    game: Game = Game(),
    output: Output = Output(),
) -> int:
    """Turn English into programs, and programs into English.

    Parameters
    ----------
    questions
        Programs, or English.
    file
        A question a line, or a CSV with a question column; - is standard input.
    question_column
        The column of the file that holds the questions.
    """
    from askwell.api.translating import translations

    if not questions and not file:
        raise InputError('expected questions or --file: askwell translate "Is the red ship horizontal?"')
    return output.rows(translations(game.load(), questions, file, question_column))
