"""Italian."""

_CLOSE = r"""[ \t"'\])]{0,12}"""

PHRASES = {
    "has a decimal comma": [r"\b(?:risposta|risultato|quindi)\b"],
    "filler": [r"(?:la|mia)\b"],
    "states": [rf"«risposta»(?:~(?:corretta|finale))?{_CLOSE}[è:]"],
    "refuses": [r"\bnon~(?:è~)?«posso|possibile»"],
}

WORDS = {
    "therefore": "quindi pertanto dunque",
    "because": "perché poiché",
    "answer": "risposta risultato",
    "is": "è",
    "are": "sono restano rimangono",
    "has": "ha hanno",
    "total": "totale",
    "time": "giorni anni",
    "each": "ogni",
    "of": "di",
    "after": "dopo",
}
