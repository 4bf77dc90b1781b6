"""The English that an answer may hold: numbers, scales, phrases, and words that are no nouns."""

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth""".split()

CARDINALS = {word: n for n, word in enumerate(_SMALL)} | {
    word: 10 * n for n, word in enumerate(_TENS, 2)
}
ORDINALS = {word: n for n, word in enumerate(_ORDINALS, 1)}

_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "lakh": 10**5, "million": 10**6}
_MULTIPLES |= {"crore": 10**7, "billion": 10**9, "trillion": 10**12, "quadrillion": 10**15}
_PARTS = {word: n for word, n in ORDINALS.items() if n > 2}
_PARTS |= {f"{word}th": n for word, n in _MULTIPLES.items()}
# What each word multiplies the number before it by.
SCALES = {
    **{word + s: str(n) for word, n in _MULTIPLES.items() for s in ("", "s")},
    **{word + s: f"1/{n}" for word, n in _PARTS.items() for s in ("", "s")},
    **{"half": "1/2", "halves": "1/2", "百": "100", "千": "1000", "万": "10000", "亿": "100000000"},
}

# Words that deny, bound, doubt or work on a number. Beside one, the number is not the answer.
CHANGES_A_NUMBER = frozenset(
    """not no never neither nor none cannot isn t except excluding excludes unless but without
    wrong false incorrect invalid impossible fails or either maybe perhaps possibly probably guess
    guesses thereabouts unsure might could than least most less fewer over under above below beyond
    within between up upwards downwards onwards bound bounds exceeds tops
    plus minus negative negatives squared cubed factorial factorials root roots doubled tripled
    halved twice double triple divided multiplied reciprocal reciprocals inverse opposite power
    powers mod modulo base repeating recurring multiples decrease loss deficit
    greater higher lower larger smaller bigger upward downward onward nope mil mille
    mn mln bn bln tn trn
    mindestens höchstens moins menos nicht oder""".split()
) | {*CARDINALS, *SCALES}
# With these, the words after a number are a sentence, and not the name of what it counts.
GRAMMAR = frozenset(
    """a an the is are was were be has have had does do equals gives seems works means holds and if
    when where then so thus as at by for from in into of on to with it its this that these those
    his hers ours yours theirs us yes always sometimes besides otherwise else also all any some
    each every only minimum maximum min max""".split()
)

_MEANINGS = {
    "\\forall": "for all|for any|for every|for each",
    "\\where": "where|with|for|for some|if|when|such that",
    "\\in": "is a|is an|is any|is some|is in|are any|belongs to|in",
    "\\otherwise": "otherwise|else",
    "\\emptyset": "no solution|no solutions|no real solution|no real solutions|empty set",
    "\\infty": "infinity|infinite|inf|infty|oo|infinitely many",
    "\\approx": "approximately|approx|about|roughly",
    "%": "percent|per cent|pct|percentage",
    "°": "degree|degrees|deg|度",
    "\\R": "real|reals|real number|real numbers|constant|constants|real constant|real constants",
    "\\Z": "integer|integers|integer constant",
    "\\Z+": "positive integer|positive integers",
    "\\N": "natural number|natural numbers",
    "\\N0": "nonnegative integer|nonnegative integers|non - negative integer"
    "|non - negative integers",
    "\\R+": "positive real|positive reals|positive real number|positive real numbers"
    "|positive constant",
    "\\Q": "rational number|rational numbers",
    "\\even": "even|even integer|even integers|even number|even numbers",
    "\\odd": "odd|odd integer|odd integers|odd number|odd numbers",
}
# Each phrase, as its words, and the token that says the same.
PHRASES = {
    tuple(phrase.split()): token
    for token, phrases in _MEANINGS.items()
    for phrase in phrases.split("|")
}
DOMAINS = frozenset(r"\R \R+ \Z \Z+ \N \N0 \Q \Q+ \C \even \odd".split())
