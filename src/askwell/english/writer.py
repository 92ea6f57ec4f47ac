"""From a program to its question."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeAlias

from askwell.english.forms import AND, CLAUSE, COMPOUND, OR, TIGHT, Form
from askwell.english.idioms import Idiom, IdiomReader, Naming, binders, matches, plain_form, quantifiers, variable_types
from askwell.language import BOOLEAN, Language, Primitive, Term

Phrase: TypeAlias = tuple[str, int, Form, Any]
"""A term's words, their level, their form, and the words in its slots."""

PREDICATES = {"is": "complement", "do": "action", "does": "actions"}
"""A naming such as "x is" gives this part of a clause whose subject is the variable x."""

CONSTANT = "What is the constant {0}?"
_NAME = Form("{0}", CONSTANT)
_TRUTH = Form("{0}", "Is it true that {0}?")


class Writer:
    """The wordings of one language."""

    def __init__(self, language: Language, idioms: Mapping[str, str], namings: Mapping[str, Naming]) -> None:
        types = variable_types(language)
        self.namings: dict[str, Naming] = {str(type.variable): binders(type) for type in types} | {**namings}
        reader = IdiomReader(language, self.namings)
        self.idioms = [reader.read(*idiom) for idiom in (*idioms.items(), *quantifiers(language))]
        self.variables = {
            name: f"that {noun}" if name == type.variable else noun
            for type in types
            for name, noun in binders(type).items()
        }
        self.plans: dict[Any, tuple[Form, list[Idiom]]] = {}
        """By the heads of a term and of its leading parts: its plain form, and the idioms that it may fit."""
        self._plain_form = cache(plain_form)
        self._by_head: dict[Primitive, list[Idiom]] = defaultdict(list)
        for idiom in self.idioms:
            self._by_head[idiom.pattern.head].append(idiom)

    def plan(self, term: Term) -> tuple[Form, list[Idiom]]:
        """It may depend only on what `Phrases` puts in the key of a plan."""

        def may_fit(idiom: Idiom, part: Term, arg: Term) -> bool:
            if part in idiom.holes:
                return not arg.args or not any(s.is_word and idiom.holes[s.hole] == part for s in idiom.slots)
            return part.head is arg.head if part.args else not arg.args

        def may_lead(idiom: Idiom) -> bool:
            part, arg = idiom.pattern.args[0], term.args[0]
            if not part.args or len(term.args) > 1:
                return True
            if arg.head.form != "map":
                return may_fit(idiom, part.args[0], arg.args[0])
            return not part.args[0].args or may_fit(idiom, part.args[0].args[1], arg.args[0].args[1])

        def may_range(idiom: Idiom) -> bool:
            if term.args[0].head.form != "map" or not idiom.pattern.args[0].args:
                return True
            (function, members), (pattern, among) = term.args[0].args, idiom.pattern.args[0].args
            if idiom.is_repeat and function.args[1].free:
                return False
            needs_variable = (pattern.args and pattern.args[1].free) or any(" " in slot.name for slot in idiom.slots)
            return bool(function.args[1].free or not needs_variable) and (among[0] == "{" or among.head is members.head)

        return self._plain_form(term.head), [
            idiom
            for idiom in self._by_head.get(term.head, ())
            if all(may_fit(idiom, idiom.pattern.args[at], term.args[at]) for at in (0, -1))
            and may_lead(idiom)
            and may_range(idiom)
        ]


class Phrases:
    """The phrase of each term, worked out once."""

    def __init__(self, writer: Writer) -> None:
        self.writer, self.plans = writer, writer.plans
        self.known: dict[Term, Phrase] = {}

    def question(self, program: Term) -> str:
        _, level, form, words = self.of(program)
        if level & (AND | OR) and (question := self._gapped(program) or self._in_turn(program)):
            return question
        if (last := form.last_clause) is not None and words[last][0] == "(":
            words = [*words[:last], words[last][1:-1], *words[last + 1 :]]
        return form.question.format(*words)

    def of(self, term: Term) -> Phrase:
        if phrase := self.known.get(term):
            return phrase
        head, args = term.head, term.args
        if not args or head.form == "set":
            phrase = self.known[term] = self._listing(term) if args else self._atom(term)
            return phrase
        first, last = args[0], args[-1]
        key: tuple[Any, ...] = head, first.args and first.head, last.args and last.head
        if first.head.form == "map":
            function, members = first.args
            body = function.args[1]
            key += members.head, not body.free, body.args and body.head
        elif first is last and first.args and (inner := first.args[0]).args:
            key += (inner.head,)
        form, idioms = self.plans.get(key) or self.plans.setdefault(key, self.writer.plan(term))
        for idiom in idioms:
            if (words := self._fit(idiom, term)) is not None:
                form = idiom.form
                break
        else:
            if head.name == "not" and (denial := self.of(first)[2].denial):
                form, words = denial, self.of(first)[3]
            else:
                brackets, words = form.brackets, []
                for arg in args:
                    text, level, _, _ = self.of(arg)
                    words.append(f"({text})" if level & brackets else text)
        phrase = self.known[term] = form.statement.format(*words), form.level, form, words
        return phrase

    def _atom(self, term: Term) -> Phrase:
        head = term.head
        if head.form == "call":
            form = plain_form(head)
            return form.statement.format(), form.level, form, ()
        text = head.wording or self.writer.variables.get(term, head.name)
        return text, TIGHT, _TRUTH if term.type == BOOLEAN else _NAME, (text,)

    def _listing(self, term: Term) -> Phrase:
        is_plain = not any(arg.args for arg in term.args)
        text = self._named("set", term) if "set" in self.writer.namings else None
        if text is None:
            *firsts, last = [f"({self.of(arg)[0]})" if arg.args else self.of(arg)[0] for arg in term.args]
            noun = term.head.parameters[0].name
            text = f"the {noun}s {', '.join(firsts)} and {last}" if firsts else f"the single {noun} {last}"
        return text, TIGHT if is_plain else COMPOUND, _NAME, (text,)

    def _fit(self, idiom: Idiom, term: Term) -> list[str] | None:
        """The words for an idiom's slots, if the term fits it."""
        found: list[Term] = []
        words = []
        if not matches(idiom.pattern, term, found):
            return None
        for slot in idiom.slots:
            if not slot.name:
                text, level, _, _ = self.of(found[slot.hole])
                words.append(f"({text})" if level & idiom.form.brackets else text)
            elif name := self._named(slot.name, found[slot.hole]):
                words.append(name)
            else:
                return None
        return words

    def _named(self, name: str, term: Term) -> str | None:
        naming = self.writer.namings.get(name)
        if naming is not None:
            return naming(term) if callable(naming) else naming.get(term)
        variable, _, verb = name.partition(" ")
        text, _, form, words = self.of(term)
        subject, predicate = self.writer.variables[variable], getattr(form, PREDICATES[verb])
        if predicate and text.count(subject) == 1 and form.subject.format(*words) == subject:
            return str(predicate.format(*words))
        return None

    def _gapped(self, program: Term) -> str | None:
        """Where every clause has the verb "is", it comes once: "Is weight above 12 and habitat water?"."""
        text = self._clauses(program)
        return text and f"Is {text}?"

    def _clauses(self, term: Term) -> str | None:
        _, level, form, words = self.of(term)
        if level == CLAUSE:
            can_gap = form.complement and form.subject != "it"
            return f"{form.subject} {form.complement}".format(*words) if can_gap else None
        if not level & (AND | OR) or term.head.name not in ("and", "or"):
            return None
        parts = []
        for arg in term.args:
            if not (part := self._clauses(arg)):
                return None
            parts.append(f"({part})" if self.of(arg)[1] & form.brackets else part)
        return form.statement.format(*parts)

    def _in_turn(self, program: Term) -> str | None:
        """Asks each side of `and`, as in "Is group bird and can it fly?"."""
        _, level, form, words = self.of(program)
        if level == CLAUSE:
            return None if form.question.startswith("Is it true") else form.question.format(*words)
        if program.head.name != "and" or level != AND:
            return None
        first, second = map(self._in_turn, program.args)
        return first and second and f"{first[:-1]} and {second[0].lower()}{second[1:]}"
