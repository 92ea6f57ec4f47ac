"""The probabilistic grammar q(x) of a language. It knows no worlds."""

from askwell.grammar.grammar import Grammar
from askwell.grammar.rules import Rule, Symbol
from askwell.grammar.sampling import Sample

__all__ = ["Grammar", "Rule", "Sample", "Symbol"]
