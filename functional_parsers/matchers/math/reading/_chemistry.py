"""A chemical formula or an orbital, as plain text types it, with every digit on the line."""

from ....core._regex import regex
from ._tokens import as_latex

_ELEMENT = (
    "A[cglmrstu]|B[aehikr]?|C[adeflmnorsu]?|D[bsy]|E[rsu]|F[elmr]?|G[ade]|H[efgos]?|I[nr]?|Kr?"
    "|L[airuv]|M[cdgnot]|N[abdehiop]?|O[gs]?|P[abdmortu]?|R[abefghnu]|S[bcegimnr]?|T[abcehilms]"
    "|U|V|W|Xe|Yb?|Z[nr]"
)
_TYPED = regex(
    rf"(?=.*[\d+-])(?=.*[A-Z].*[A-Za-z])(?:{_ELEMENT}|[\d()\[\]])+[-+]?"
    r"|sp[23](?:d2?)?|(?:[1-7][spdf]\d\d? ?)+"
)
_MARKUP = regex(r"\\(?:ce|text|mathrm|rm)\b|\\[, ]|[{}_^$ ]")
_LONGEST = 200


def is_same_substance(answer: str, reference: str) -> bool:
    r"""Whether the reference is typed so, and the answer sets the same in LaTeX or Unicode.

    >>> is_same_substance(r"\mathrm{H_2SO_4}", "H2SO4"), is_same_substance("x^2", "x2")
    (True, False)
    """
    if max(len(answer), len(reference)) > _LONGEST or not _TYPED.fullmatch(reference.strip()):
        return False
    return _MARKUP.sub("", as_latex(answer)) == reference.strip().replace(" ", "")
