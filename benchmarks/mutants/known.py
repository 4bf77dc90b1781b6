"""The kinds of bug that the kit was built with in view."""

import html
import re
import unicodedata

import functional_parsers as fp

from .correct import Bug, of_the_value


def _by_regex(body: str, flags: int) -> Bug:
    def bug(form):
        pattern = re.escape(form.opener.strip()) + body + re.escape(form.closer.strip())

        def read(text):
            found = re.findall(pattern, (fp.strip_think(text) or "")[-30_000:], flags)
            return found[-1].strip() if found else None

        return read if form.closer else None

    return bug


BUGS: dict[str, Bug] = {
    "lower-cases": of_the_value(str.lower),
    "stops at a bracket": of_the_value(lambda a: a.partition("[")[0].strip()),
    "strips a full stop": of_the_value(lambda a: a.rstrip(".")),
    "strips quotes": of_the_value(lambda a: a.strip('"')),
    "strips leading zeros": of_the_value(
        lambda a: str(int(a)) if a.isdecimal() and a[9:] == "" else a
    ),
    "cuts long answers": of_the_value(lambda a: a[:1000]),
    "joins spaces": of_the_value(lambda a: re.sub(" +", " ", a)),
    "drops commas": of_the_value(lambda a: a.replace(",", "")),
    "unescapes HTML": of_the_value(html.unescape),
    "normalises Unicode": of_the_value(lambda a: unicodedata.normalize("NFKC", a)),
    "keeps only ASCII": of_the_value(lambda a: a.encode("ascii", "ignore").decode()),
    "takes the first line": of_the_value(lambda a: a.splitlines()[0], needs_lines=True),
    "reads one line": _by_regex(r"\s*(.*?)\s*", 0),
    "is greedy": _by_regex("(.*)", re.DOTALL),
    "accepts an unclosed answer": lambda f: f.closer and (lambda t: f.read(t + f.closer)),
    "takes the first": lambda f: lambda t: next(iter(f.answers(fp.strip_think(t) or "")), None),
    "reads the reasoning": lambda f: lambda t: (f.answers(t) or [None])[-1],
    "reads only the end": lambda f: lambda t: f.read((fp.strip_think(t) or "")[-2000:]),
}
