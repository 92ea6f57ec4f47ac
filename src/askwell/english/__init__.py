"""Programs in plain English, both ways."""

from askwell.errors import QuestionError
from askwell.language import Language, Term


class English:
    def __init__(self, language: Language) -> None:
        self.language = language

    def word(self, program: Term) -> str:
        return program.head.wording.format(*map(self.word, program.args)) or str(program)

    def parse(self, question: str) -> Term:
        raise QuestionError(f"expected a program, found {question}")
