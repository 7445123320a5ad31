"""The words that carry a sentence's meaning, in a form that survives rewording. English only."""

import re

_ENDING = re.compile(r"(?<=...)(?:ing|ie[sd]|e[sd]?|y|(?<!s)s)$|(?<=^us)(?:e[sd]?|ing)$")

_FUNCTION_WORDS = """
a about actually again all already also always am an and any anyone anything are as at be because been being both but
by can could currently did do does each either else ever every for from get gets had has have he her here him his how i
if in indeed into is it its itself just ll longer may me might must my no nor not note now of on once one only onto or
our ours out own per please re s shall she should so some still such t than that the their theirs them then there these
they this those through to too up upon us ve very via was we were what whatever when whenever where whether which while
who whoever whom whose why will with would yet you your yours
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())


def stem(word: str) -> str:
    """One form for "invoice", "invoices" and "invoicing"."""
    return _ENDING.sub("", word)
