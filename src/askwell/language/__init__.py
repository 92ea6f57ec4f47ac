"""Typed programs: their types, primitives, reading and printing. It knows no game."""

from askwell.language.language import Language
from askwell.language.primitives import Primitive, literal
from askwell.language.reader import Reader
from askwell.language.terms import Term
from askwell.language.types import BOOLEAN, NUMBER, Type, function_of, set_of

__all__ = ["BOOLEAN", "NUMBER", "Language", "Primitive", "Reader", "Term", "Type", "function_of", "literal", "set_of"]
