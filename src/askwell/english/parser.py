"""From a question to its program."""

from askwell.errors import QuestionError


class Parser:
    def __init__(self, *args):
        pass

    def parse(self, question):
        raise QuestionError(f"expected a program, found {question}")
