r"""What the backslashes in a model's string mean. `\n` is an escape, and `\times` is LaTeX."""

import json
import re

from ..core._regex import regex
from ._literals import read_literal

# The commands whose first letter would make an escape of JSON's. No reply means a backspace or a
# form feed before a word, so those two need no list. Tabs, line ends and carriage returns do stand
# before words.
_R_COMMAND = (
    r"r(?:ho|ight(?:[a-z]*arrows?|[a-z]*harpoon[a-z]*|threetimes)?|angle|ceil|floor|brace|brack"
    r"|[vV]ert|times|hd|group|paren|ank|oot|ef|ule|lap|estriction|enewcommand|[a-z]{2,12}(?=\{))"
    r"(?![A-Za-z])"
)
_COMMAND = r"""
    (?: [bf][a-z]{2,} | b[fm] | r[mq] | [bfr][A-Z][a-z]+(?=\{)
      | t(?: imes | heta | anh? | au | op? | t | ag | frac | binom | ilde | herefore | iny
           | riangle[a-z]* | h(?:in|ick)(?:space|sim|approx|lines) | wohead[a-z]+ | ikz[a-z]*
           | ext(?: bf | it | rm | sf | tt | sc | sl | up | style | degree | backslash | dollar
                  | less | greater | bullet | width | ascii[a-z]+ | [a-z]*(?=\{) )? )
      | n(?: eq | eg | ot | otin | abla | mid | ew(?:line|page|command) | o(?:indent|number|limits)
           | [lg]eq(?:q|slant)? | less | gtr | su[bp]set(?:eq)? | parallel | cong | sim | equiv
           | exists | prec | succ | atural | [ew]arrow | ormalsize | icefrac | orm(?=\{)
           | (?:[lL]eft|[rR]ight|[lL]eftright)arrow )
    ) (?![A-Za-z])
"""
_ESCAPE = regex(
    rf"""\\(?:
        (?P<crlf>r\\n)
      | (?P<command>{_COMMAND}|{_R_COMMAND})
      | (?P<unsure>n[eui](?![A-Za-z]))
      | (?P<pair>u[dD][89abAB][0-9a-fA-F]{{2}}\\u[dD][c-fC-F][0-9a-fA-F]{{2}})
      | u(?P<code>[0-9a-fA-F]{{4}})
      | (?P<python>[0-3][0-7]{{2}}|x[0-9a-fA-F]{{2}}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{{4}})
      | (?P<plain>[\\"'/bfnrt])
    )""",
    re.VERBOSE,
)
_MEANINGS = dict(zip("\\\"'/bfnrt", "\\\"'/\b\f\n\r\t", strict=True))
_RAW_ENVIRONMENT = regex(r"(?<!\\)\\begin\{")
_ESCAPED_COMMAND = regex(r"(?<!\\)\\\\(?:[A-Za-z]{3}|[()\]])")
_IS_UNEQUAL = regex(r"(?<=[\w)}\]| ])\\ne(?:[ ](?![=+*/^<>]|-[ ]|is\b)|\d|\\(?![nt]\b))")
_LINE_END = regex(r"\n|\\n(?![eui]\b)(?!eq|ot|eg|abla|mid)")
_NEARBY = 200

_STRING = regex(r'"([^"\\]*(?:\\.[^"\\]*)*)"', re.DOTALL)
# In JSON that is valid as it stands, "\tt" may be a tab before a name. These can only be LaTeX.
_SURELY_LATEX = regex(
    r"(?<!\\)(?:\\\\){0,9}\\(?:[bf][a-z]{2}"
    rf"|{_R_COMMAND}|(?:times|theta|(?<!\\r\\)n(?:eq|abla|otin))(?![A-Za-z])"
    r"|t(?:ext[a-z]{0,12}\{|frac|riangle|ilde|herefore|(?:an|au|o)(?=[ ({^_\\][^$\n]{0,80}\$)))"
)

MAY_HOLD_LATEX = regex(r"\\[bfnrt][A-Za-z]")


def unescaped(written: str, quote: str = '"') -> str:
    r"""A string's text, with its escapes read and its LaTeX left as it was written.

    Single quotes are Python's, so between them its escapes by number count too.

    >>> print(unescaped(r"$4 \times \sqrt{9}$\nnot \\frac{1}{2}"))
    $4 \times \sqrt{9}$
    not \frac{1}{2}
    """
    if "\\" not in written:
        return written
    # Where a matrix was pasted in as it is, two backslashes end one of its rows.
    has_rows = _RAW_ENVIRONMENT.search(written) and not _ESCAPED_COMMAND.search(written)

    def meaning(escape: re.Match[str]) -> str:
        if escape["command"] or (has_rows and escape["plain"] == "\\"):
            return escape[0]
        if escape["crlf"]:
            return "\r\n"
        if escape["unsure"]:
            return escape[0] if _is_maths(written, escape.start()) else "\n" + escape[0][2:]
        if escape["python"]:
            return read_literal(f"'{escape[0]}'") if quote.startswith("'") else escape[0]
        if escape["pair"]:
            return bytes.fromhex(escape[0].replace("\\u", "")).decode("utf-16-be")
        return chr(int(escape["code"], 16)) if escape["code"] else _MEANINGS[escape["plain"]]

    return _ESCAPE.sub(meaning, written)


def with_latex_escaped(valid: str) -> str:
    r"""Valid JSON, with a second backslash before the commands in each string that holds LaTeX.

    >>> print(with_latex_escaped(r'["\frac{1}{2}", "if a:\n\tt = 1"]'))
    ["\\frac{1}{2}", "if a:\n\tt = 1"]
    """

    def escaped(string: re.Match[str]) -> str:
        return json.dumps(unescaped(string[1])) if _SURELY_LATEX.search(string[1]) else string[0]

    return _STRING.sub(escaped, valid) if _SURELY_LATEX.search(valid) else valid


def _is_maths(written: str, at: int) -> bool:
    r"""Whether `\ne`, `\nu` or `\ni` is a command, and not a line that starts with that letter.

    >>> _is_maths(r"$h\nu$", 2), _is_maths(r"x \ne 0", 2), _is_maths(r"So\nu = 2", 2)
    (True, True, False)
    """
    if _IS_UNEQUAL.match(written, at):
        return True
    before = _LINE_END.split(written[max(at - _NEARBY, 0) : at])[-1]
    after = _LINE_END.split(written[at + 2 : at + _NEARBY])[0]
    in_dollars = before.count("$") % 2 == 1 and "$" in after
    return in_dollars or before.rfind("\\(") > before.rfind("\\)")
