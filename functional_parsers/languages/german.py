"""German."""

_CLOSE = r"""[ \t"'\])]{0,12}"""

PHRASES = {
    "has a decimal comma": [r"\b(?:antwort|ergebnis|ist|sind|beträgt|kostet)\b"],
    "bound before": [r"\b(?:mindestens|höchstens|(?:mehr|weniger)~als)"],
    "states": [
        rf"«antwort|endantwort|endergebnis»{_CLOSE}(?:ist\b|lautet\b|wäre\b|:)",
        r"«lösung»~(?:ist|lautet)\b",
    ],
    "follows a label": [r"\bist~«richtig»"],
    "refuses": [r"«kann»~(?:\w{2,12}~){0,4}nicht~(?:be|sagen)", "«weiß»~(?:es~)?nicht"],
    "checks": ["«probe|überprüfung» {0,4}:"],
    "filler": [r"(?:die|das|meine|richtige|korrekte|endgültige|also)\b"],
    "yes": ["ja"],
    "no": ["nein"],
    "true": ["wahr", "richtig", "korrekt"],
    "false": ["falsch"],
    "negates": [r"\bnicht\b"],
    "predicates": [r"\b(?:ist|nicht)"],
    "scale": ["millionen", "milliarde", "milliarden"],
}

WORDS = {
    "therefore": "daher somit deshalb folglich",
    "finally": "schließlich",
    "then": "dann danach",
    "now": "jetzt nun",
    "first": "zuerst zunächst",
    "because": "weil denn",
    "if": "wenn",
    "but": "aber jedoch",
    "and": "und",
    "or": "oder",
    "answer": "antwort ergebnis",
    "is": "ist beträgt",
    "are": "sind gibt bleiben",
    "gives": "ergibt erhalten",
    "has": "hat haben",
    "pays": "kostet zahlt",
    "total": "insgesamt",
    "left": "übrig",
    "time": "tage tagen stunden jahre jahren wochen",
    "about": "etwa ungefähr",
    "not": "nicht",
    "the": "der das den dem",
    "he": "er sie",
    "each": "jede jeder jeden",
    "of": "von",
    "for": "für",
    "with": "mit",
    "after": "nach",
}

NUMBERS = {"millionen": 10**6, "milliarde": 10**9, "milliarden": 10**9}

TERMS = {"changes a number": "mindestens höchstens"}
