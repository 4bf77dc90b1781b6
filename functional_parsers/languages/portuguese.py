"""Portuguese."""

_CLOSE = r"""[ \t"'\])]{0,12}"""

PHRASES = {
    "has a decimal comma": [r"\b(?:resposta|portanto|custa)\b"],
    "filler": [r"(?:minha)\b"],
    "states": [rf"«resposta»(?:~(?:correta|final))?{_CLOSE}[é:]"],
    "refuses": [r"\bnão~(?:é~)?«posso|sei|possível»"],
}

WORDS = {
    "therefore": "portanto logo assim",
    "so": "então",
    "because": "pois",
    "when": "quando",
    "but": "mas",
    "answer": "resposta",
    "is": "é",
    "are": "são há restam sobram",
    "has": "tem",
    "time": "dias dia anos",
    "in": "em",
    "with": "com",
    "after": "após depois",
}
