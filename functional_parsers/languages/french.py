"""French."""

_CLOSE = r"""[ \t"'\])]{0,12}"""

PHRASES = {
    "has a decimal comma": [r"\b(?:réponse|résultat|donc|vaut|coûte|sont)\b"],
    "filler": [r"(?:la|ma|bonne)\b"],
    "bound before": [r"\b(?:au~(?:moins|plus)|(?:moins|plus)~de)"],
    "states": [rf"«réponse»(?:~(?:correcte|finale|exacte))?{_CLOSE}(?:est\b|serait\b|:)"],
    "follows a label": [r"\best~«correcte»"],
    "refuses": [r"\bje~ne~«peux|sais»~pas", r"«impossible»~de\b"],
    "checks": ["«vérification|vérifions»"],
    "yes": ["oui"],
    "no": ["non"],
    "true": ["vrai", "correcte"],
    "false": ["faux", "incorrecte"],
    "negates": [r"\bpas\b"],
    "predicates": [r"\b(?:est|pas)"],
    "scale": ["millions", "milliard", "milliards"],
}

WORDS = {
    "therefore": "donc ainsi conséquent",
    "so": "alors",
    "finally": "finalement enfin",
    "then": "ensuite puis",
    "now": "maintenant",
    "first": "d'abord",
    "because": "parce puisque",
    "when": "quand lorsque",
    "but": "mais",
    "and": "et",
    "or": "ou",
    "answer": "réponse résultat",
    "is": "est c'est",
    "are": "sont reste restent",
    "equals": "égal égale vaut",
    "gives": "donne obtient fait",
    "has": "ont",
    "pays": "coûte paie dépense",
    "time": "jours jour heures ans semaines",
    "about": "environ",
    "not": "pas",
    "the": "le les",
    "he": "il elle",
    "each": "chaque",
    "of": "du des",
    "in": "dans",
    "with": "avec",
    "after": "après",
}

NUMBERS = {"millions": 10**6, "milliard": 10**9, "milliards": 10**9}

TERMS = {"changes a number": "moins mille"}
