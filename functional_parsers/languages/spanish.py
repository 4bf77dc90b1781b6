"""Spanish."""

_CLOSE = r"""[ \t"'\])]{0,12}"""

PHRASES = {
    "has a decimal comma": [r"\b(?:respuesta|resultado|cuesta|entonces)\b"],
    "bound before": [r"\b(?:al~menos|(?:menos|más)~de)"],
    "states": [
        rf"«respuesta»(?:~(?:correcta|final))?{_CLOSE}(?:es\b|ser[íi]a|:)",
        rf"«resultado»~final{_CLOSE}(?:es\b|:)",
        rf"«opción»~correcta{_CLOSE}(?:es\b|:)",
    ],
    "follows a label": [r"\bes~«correcta»"],
    "refuses": [r"\bno~(?:se~|es~)?«puedo|puede|posible»"],
    "checks": ["«comprobación|verificación|comprobemos|verifiquemos»"],
    "announces": ["opción"],
    "filler": [r"(?:la|el|mi)\b"],
    "yes": ["sí"],
    "true": ["verdadero", "correcto", "correcta"],
    "false": ["falso", "incorrecto", "incorrecta"],
    "negates": [r"\bno~(?:es|son|puede~ser)\b"],
    "predicates": [r"\bes"],
    "scale": ["millón", "millones"],
}

WORDS = {
    "therefore": "tanto así consiguiente conclusión",
    "so": "entonces",
    "finally": "finalmente",
    "then": "luego",
    "now": "ahora",
    "first": "primero",
    "because": "porque",
    "if": "si",
    "when": "cuando donde",
    "but": "pero",
    "or": "o",
    "answer": "respuesta resultado",
    "is": "es",
    "are": "hay quedan queda",
    "equals": "igual",
    "gives": "obtenemos da",
    "has": "tiene tienen",
    "pays": "cuesta paga gasta",
    "time": "días día horas años semanas",
    "about": "aproximadamente",
    "the": "el la los las",
    "each": "cada",
    "of": "de del",
    "in": "en",
    "for": "por para",
    "with": "con",
    "after": "después",
}

NUMBERS = {"millón": 10**6, "millones": 10**6}

TERMS = {"changes a number": "menos mil"}
