"""Operations on 64-bit words. In a kernel, each of the counts is one machine instruction."""

_WORD = 2**64 - 1


def signed(word: int) -> int:
    """The low 64 bits of a Python integer, as a kernel holds them."""
    return ((word + 2**63) & _WORD) - 2**63


def count_bits(word: int) -> int:
    return (word & _WORD).bit_count()


def trailing_zeros(word: int) -> int:
    return (word & -word).bit_length() - 1 if word else 64


def leading_zeros(word: int) -> int:
    return 64 - (word & _WORD).bit_length()
