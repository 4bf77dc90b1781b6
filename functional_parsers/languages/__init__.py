"""One table of words and phrases for each language.

A table has these dicts, and `english` explains each of their keys:

- `PHRASES` has patterns, matched against a reply in lower case and without its decoration. `~` is
  the gap between two words. In the phrases that are looked for throughout a reply, `«…»` marks the
  rarest word, and the pattern is tried only where that word stands. Scripts other than the Latin
  one need no mark. Every repeat has a bound, which keeps the search linear.
- `WORDS` sorts words into classes. The ranking sees only the classes, so what it learnt from one
  language serves the others.
- `NUMBERS` has the value of each number word. `ORDINALS` and `PARTS` have those of words such as
  "third" and "thirds". Any of the three may be left out.
- `TERMS` has the matchers' sets of plain words, and `MEANINGS` their tables of what words stand
  for, with `|` between the words. Either may be left out.
"""

from . import (
    chinese,
    english,
    french,
    german,
    italian,
    japanese,
    korean,
    portuguese,
    russian,
    spanish,
)

# Where two languages spell a word alike, the later one has it.
LANGUAGES = (
    portuguese,
    italian,
    spanish,
    french,
    german,
    russian,
    korean,
    japanese,
    chinese,
    english,
)
