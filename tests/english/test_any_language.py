"""A language gets both directions from its primitives' wordings alone."""

import pytest

from askwell.english import English
from askwell.errors import InputError, QuestionError
from askwell.language import BOOLEAN, NUMBER, Language, Primitive, Type, general, literal

DOG = Type("D", "dog", size=3, variable="x")
DOGS = "(set AllDogs)"


def fact(name, parameters, result, wording):
    return Primitive(name, parameters, result, None, wording, reads_world=True)


KENNEL = Language(
    [
        *general.LOGIC,
        *general.ORDER,
        *general.ARITHMETIC,
        *general.AGGREGATES,
        *general.equality(NUMBER),
        *general.everything("AllDogs", DOG, range(3), "the dogs"),
        *general.mapping(DOG, BOOLEAN, NUMBER),
        *(literal(name, DOG, code) for code, name in enumerate(["Rex", "Fido", "Do"])),
        fact("age", (DOG,), NUMBER, "the age of {0} | How old is {0}?"),
        fact("chases", (DOG, DOG), BOOLEAN, "{0} chases {1}"),
        fact("asleep", (DOG,), BOOLEAN, "{0} is asleep"),
        fact("swims", (DOG,), BOOLEAN, "{0} can swim"),
        fact("bones", (DOG,), NUMBER, ""),
    ],
    [BOOLEAN, NUMBER],
)


@pytest.mark.parametrize(
    ("program", "question"),
    [
        ("(age Rex)", "How old is Rex?"),
        ("(chases Rex Do)", "Does Rex chase Do?"),
        ("(not (swims Fido))", "Can Fido not swim?"),
        ("(bones Rex)", "What is the bones of Rex?"),
        ("(and (asleep Rex) (> (age Fido) 3))", "Is Rex asleep and the age of Fido more than 3?"),
        ("(and (asleep Rex) (swims Fido))", "Is Rex asleep and can Fido swim?"),
        (f"(all (map (lambda x (chases x Rex)) {DOGS}))", "Do all the dogs chase Rex?"),
        (f"(++ (map (lambda x (asleep x)) {DOGS}))", "How many dogs are asleep?"),
        (f"(any (map (lambda x (chases Rex x)) {DOGS}))", "Is it true that for some dog, Rex chases that dog?"),
    ],
)
def test_wordings_serve_both_ways(program, question):
    english = English(KENNEL)
    assert english.word(KENNEL.read(program)) == question
    assert english.parse(question) == program


@pytest.mark.parametrize(
    ("question", "program"),
    [
        ("is rex's age at least three", "(> (age Rex) 2)"),
        ("are rex and fido both alseep", "(and (asleep Rex) (asleep Fido))"),
        ("are rex and fido the same age", "(== (age Rex) (age Fido))"),
        ("is the age of fido 1 or 2", "(or (== (age Fido) 1) (== (age Fido) 2))"),
        ("are exactly two hounds asleep", f"(== (++ (map (lambda x (asleep x)) {DOGS})) 2)"),
        ("is rex a puppy", "(< (age Rex) 1)"),
        ("is rex napping", "(asleep Rex)"),
    ],
)
def test_everyday_phrases_and_a_domains_additions(question, program):
    english = English(
        KENNEL,
        idioms={"(< (age {D}) 1)": "{D} is a puppy"},
        synonyms={"dogs": "hounds"},
        phrases=lambda book: book.rule("B", "D (napping|dozing)", lambda dog: book.apply("asleep", dog)),
    )
    assert english.parse(question) == program


@pytest.mark.parametrize("question", ["Is Rex usually asleep?", "Are all dogs not asleep?", "Rex Fido"])
def test_doubtful_questions_are_refused(question):
    with pytest.raises(QuestionError):
        English(KENNEL).parse(question)


@pytest.mark.parametrize(
    "idioms",
    [
        {"(age {Cat})": "{Cat}"},
        {"(age {D})": "the age of {D2}"},
        {"(chases {D} {D})": "{D} spins"},
        {"(chases {D} {D2})": "{D} chases"},
        {"(age {D})": "the age of {D:nickname}"},
        {"(age {D}": "{D}"},
        {"(age {D})": "the age of {D"},
    ],
)
def test_a_faulty_idiom_is_named(idioms):
    with pytest.raises(InputError, match="idiom"):
        English(KENNEL, idioms)
