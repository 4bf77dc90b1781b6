"""The words that join, name or deny boxes.

They come from the languages' tables, which are slow to load and which the usual box doesn't need,
so import this module where it is used.
"""

import re

from ..core._regex import regex
from ..text._lexicon import phrase, word

_SPACING = r"(?:[\s$*~(){}]|\\[()\[\],;: ]|\\q?quad|\\text(?:rm|bf)?(?=\{)){0,24}"
_NAME = r"(?P<name>\\?[A-Za-z]{1,7}(?:_\{?\w{1,3}\}?)?) ?= ?"
_OR = rf"(?-x:{word('or')}(?: (?:{phrase('perhaps')})){{0,2}})"
JOINT = regex(
    rf"""{_SPACING} (?:(?P<comma>[,，;]){_SPACING})?
    (?: (?: (?P<or>{_OR}) | (?P<and>{word("and")}) ) {_SPACING} )?
    (?: {_NAME.replace(" ", "[ ]")} [ $]{{0,3}} )?""",
    re.VERBOSE | re.IGNORECASE,
)
NAMED = regex(rf"(?<![\w\\]){_NAME}[ $]{{0,3}}\Z")
# "All except \boxed{3}", "none other than \boxed{5}" and "\boxed{7} is not prime" give answers.
# So do "whether or not", "believe it or not", "more often than not" and "so why not".
DENIED_BEFORE = regex(
    r"(?<!whether\sor\s)(?<!\bit\sor\s)(?<!often\sthan\s)(?<!\bso\swhy\s)"
    r"(?!except|exclud|other|anything)"
    rf"{phrase('denied before')}(?:[ $*]|\\[(\[]){{0,6}}\Z"
)
DENIED_AFTER = regex(
    r"(?:[ $*]|\\[)\]]){0,6}is"
    rf"(?: {phrase('rules out')}| ?n[o']t (?:correct|right|the answer)\b)(?! [a-z])"
)
