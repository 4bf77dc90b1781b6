"""The words with which models state, conclude, refuse and retract.

All are matched against a reply's lower-case view, in which decoration has become spaces. Every
gap has a bound, which keeps the search linear.
"""

from ...core._regex import regex
from ._phrasebook import Phrasebook, either

_CLOSE = r"""[ \t"'\])]{0,12}"""
_IS = either(
    r"(?:is|are|was|remains|becomes|equals|comes~(?:out~)?to)\b",
    r"(?:would|should|must|will|has~to|(?:seems|appears|turns~out)~to)(?:~\w{2,12})??~be\b",
)
_ADVERB = either("therefore", "thus", "then", "here", "now", "clearly", "most~likely", "likely")
_ABOUT = (
    r"~(?:to|for|that|which|in|from|among|based|according|given|of|with|as|at|closest)\b"
    r"""(?:[^.:\n"]|"[^"\n]{0,200}"|\.\d){0,90}?"""
)
_ASIDE = r" ?(?:\([^()\n]{4,40}\)|,[^,.\n]{1,50},)"
_STATES = rf"(?:{_ABOUT}|{_ASIDE})??{_CLOSE}(?:{_ADVERB}~)?(?:(?<![a-z]){_IS}|[:=→]|[-–—] )"

# The value follows the phrase. `QUALIFIED` says which first words need an adjective before them.
LEADS_IN = Phrasebook(
    [
        ("answer", rf"(?:~(?:option|choice|letter|value)){{0,2}}(?:{_STATES}|{_CLOSE}(?=\n)|'s\b)"),
        ("option choice letter", rf"(?:~(?:letter|answer))?{_STATES}"),
        ("final correct", rf"~(?:value|result|solution|statement|response|conclusion){_STATES}"),
        ("verdict judgment judgement decision assessment grade", rf"(?:{_STATES}|{_CLOSE}(?=\n))"),
        ("ans", rf"{_CLOSE}[:=]"),
        ("best", rf"~guess{_STATES}"),
        ("respuesta", rf"(?:~(?:correcta|final))?{_CLOSE}(?:es\b|ser[íi]a|:)"),
        ("resposta risposta", rf"(?:~(?:corret+a|finale?))?{_CLOSE}[éè:]"),
        ("resultado", rf"~final{_CLOSE}(?:es\b|:)"),
        ("antwort endantwort endergebnis", rf"{_CLOSE}(?:ist\b|lautet\b|wäre\b|:)"),
    ],
    other_scripts=[
        rf"答案(?:选项|字母)?{_CLOSE}(?:应该|应当|应|就|即|则)?(?:[是为為:]|选择?|選|(?=[\n(a-j\d]))",
        "答 ?:",
        "正[确確]的?(?:选项|選項|选择|字母){1,2}(?:应该?)?[是为為:]",
        *(
            f"{so}[, ]{{0,2}}[选選][择擇]?(?:选项)?"
            for so in ("故", "应该?", "所以", "因此", "我", "题")
        ),
        "选项(?:字母)?(?:应该?)?[是为](?!正确|错|不)",
        "最[终後后]的?(?:结果|結果|值)[是为為:]",
        *(rf"{answer}{_CLOSE}[は:]" for answer in ("答え", "正解", "解答", "回答")),
        *(rf"{answer}{_CLOSE}[은:]" for answer in ("정답", "답변", "답")),
        rf"opción~correcta{_CLOSE}(?:es\b|:)",
        rf"réponse(?:~(?:correcte|finale|exacte))?{_CLOSE}(?:est\b|serait\b|:)",
        r"lösung~(?:ist|lautet)\b",
        rf"ответ{_CLOSE}(?:[:=]|[-–—](?: это)? |это\b|равен\b|будет\b|(?=[\d(]))",
    ],
)
_CORRECT = either("correct", "right", "best", "final", "closest", "appropriate", r"most~\w{3,12}")
QUALIFIED = ("option", "choice", "letter")
QUALIFIER = regex(either(_CORRECT, "nearest|matching|corresponding|my", r"\bthe") + r" {1,12}\Z")

# The value comes before the phrase.
FOLLOWS = Phrasebook(
    [
        ("is", rf"~(?:\w{{3,10}}~)?(?:the|my|our)~(?:only~)?(?:{_CORRECT}~)?answer\b"),
        ("is", rf"~(?:\w{{3,10}}~)?the~(?:only~)?{_CORRECT}~(?:option|choice|one|statement)\b"),
        ("would must should", r"~be~the~(?:correct|best|right)~(?:answer|option|choice)\b"),
    ],
    other_scripts=[
        "是正确的?(?:答案|选项)",
        "为正确的?(?:答案|选项)",
        "が(?:正解|答え)",
        "이 정답",
        "가 정답",
    ],
)
# The same, but only after a label: "B is correct".
FOLLOWS_A_LABEL = Phrasebook(
    [
        ("is", r"~(?:correct|right)\b"),
        ("ist", "~richtig"),
        ("es", "~correcta"),
        ("est", "~correcte"),
    ],
    other_scripts=["是正确的?(?![的答选])", "正[确確]的?(?![的答选])", "が正し"],
)
# An English reply has one of these words if it has either kind of phrase.
FOLLOWS_NEEDS = frozenset(
    b"answer option choice one statement correct right richtig correcta correcte".split()
)

# Before a phrase, these make it someone else's answer, a wrong one, or a mere supposition.
NOT_ITS_OWN = regex(
    either(
        r"\b(?:if|whether|unless|suppose|assum(?:e|ing)|check|verify|ensure|make~sure)"
        r"(?:~that)?(?:~(?:the|your|my|our|this))?(?:~(?:correct|final|right))?",
        r"\b(?:incorrect|wrong|previous|earlier|initial|original|tempting|naive|another|other)",
        r"\b(?:your|student's|their|his|her|reference|expected|example|sample|no|each|every)",
        r"\b(?:to|not|cannot|can't|please|an|integer)",
        r"\b(?:express|write|give|provide|present|round|put|format)~(?:the|our|my)(?:~final)?",
        "如果|假设|错误的?",
    )
    + r"[ ]{0,12}\Z"
)
# After "B is correct", these take it back.
ONLY_PARTLY = regex(r"[ ,]{0,12}(?:only|if|when|in[ ](?:that|part)|but|about|for[ ]\w+[ ]only|\?)")

CONCLUDES = regex(
    either(
        r"(?:and~|,~)?(?:therefore|thus|hence|so|consequently|finally|altogether|overall)\b",
        r"in~(?:conclusion|summary|total|all|the~end)\b|as~a~result\b|to~(?:sum~up|conclude)\b",
        r"(?:this|that|which)~(?:gives|leaves|makes|yields|corresponds|matches)\b",
        r"(?:i|we)(?:'d|'ll|~would|~will|~can)?~(?:choose|pick|select|go~with|conclude|say)\b",
        r"(?:out~of|of|among)~(?:them|those|these)\b",
        r"round(?:ing|ed)\b|conclusion\b|result[ ]?:|∴|\\therefore",
        "所以|因此|故|综上|因而|从而|即|したがって|よって|ゆえに|따라서|그러므로",
        r"por~(?:lo~)?tanto|así~que|donc\b|ainsi\b|daher\b|somit\b|deshalb\b",
        "итак|следовательно|таким~образом|поэтому|значит",
    )
)
SETS_OUT = regex(r"(?:to|let|we (?:need|are|know|have|can use)|first|given|suppose)\b")
EXPLAINS = regex(
    either(
        r"(?:this|that|it)(?:~is|'s)~(?:because|due|the|calculated|found|determined|shown|based)\b",
        r"(?:this|that|it)~(?:can~be|was|indicates|suggests|comes~from|follows|includes)\b",
        r"(?:they|these|those)~(?:\w{2,12}~)?(?:are|were|include)\b|here(?:'s|~is|~are)\b|because\b|to~see\b|note\b|namely\b",
        r"(?:explanation|reason(?:ing)?|solution|proof|why|steps?|justification) {0,4}[:?]",
        r"the~reason|(?:i|we|you)~(?:got|found|calculated|counted|arrived|can~see)\b",
        "因为|解析|解释|理由|这是",
    )
)

_DO = either(
    "determin", "answer", "provid", "calculat", "comput", "tell", "say", "solv", "giv", "find",
    "identif", "count", "see", "view", "access", "process", "know", "estimat", "measur", "help",
    "assist", "decid", "judg", "verif", "conclud", "assess", "evaluat", "infer", "deduc", "choos",
    "select", "compar", "analy", "confirm", "read", "ascertain", "interpret", "found",
)  # fmt: skip
_FACTS = either("information", "info", "data", "context", "details?")
_THEN_DO = rf"(?:~be)?(?:~\w{{3,12}}ly)?~{_DO}"
_ENOUGH = rf"(?:~\w{{2,9}}){{0,2}}~(?:enough|sufficient)(?:~\w{{3,12}})?~{_FACTS}"
_GIVE_FACTS = rf"~(?:provide|specify|give|include|contain)~(?:\w{{2,12}}~){{0,3}}{_FACTS}"
_THE_OPTIONS = r"(?:~\w{3,12})?~(?:options|choices|answers|above)"
_SEND = "~(?:provide|clarify|specify|share|upload|send|rephrase)"
REFUSES = Phrasebook(
    [
        ("cannot", _THEN_DO),
        ("can could couldn", rf"(?:'t|~not){_THEN_DO}"),
        ("unable impossible difficult hard", rf"(?:~for~me)?~to{_THEN_DO}"),
        ("not no", rf"~(?:able|possible|way)(?:~for~me)?~to{_THEN_DO}"),
        ("not t no without lack lacks", _ENOUGH),  # "t" is the end of "don't"
        ("not t", _GIVE_FACTS),
        ("insufficient", ""),
        (
            "need needs require requires",
            rf"~(?:some~)?(?:more|additional|further)(?:~\w{{3,12}})?~{_FACTS}",
        ),
        ("more additional", rf"~{_FACTS}~(?:is|are|would~be)~(?:needed|required)"),
        ("please", _SEND),
        ("can could", f"~you{_SEND}"),
        ("i we", "~(?:do~not|don't)~(?:know|have~(?:access|the|any))"),
        (
            "i",
            "(?:'m|~am)~(?:not~sure|unsure|not~certain)|~(?:give~up|won't|will~not|refuse|decline)",
        ),
        ("it", "(?:~is|'s)~(?:not~clear|unclear)"),
        ("none neither", f"~of~(?:the{_THE_OPTIONS}|these|them|those{_THE_OPTIONS})"),
        ("no", "~idea|~(?:correct|valid|matching)~(?:answer|option|choice)"),
        ("not", rf"~(?:\w{{2,9}}~)?(?:in|among|one~of)~the{_THE_OPTIONS}"),
        ("no", "~(?:puedo|se~puede|es~posible)"),
        ("je", "~ne~(?:peux|sais)~pas"),
        ("impossible", "~de"),
        ("kann", r"~(?:\w{2,12}~){0,4}nicht~(?:be|sagen)"),
    ],
    other_scripts=[
        "无法(?:确定|回答|判断|计算|得出|给出|提供|求|解)",
        "不能确定|不知道|信息不足|条件不足|没有足够|请提供|没有正确",
        "わかりません|分かりません|判断できません|알 수 없|모르겠",
        "weiß~(?:es~)?nicht|не~(?:могу|знаю)|невозможно",
    ],
)
# After a phrase, these say how or what the answer isn't, and give no value.
NOT_A_VALUE = regex(
    either(
        "not|found|obtained|calculated|computed|determined|given|based|derived|rounded|shown",
        "below|as~follows|supposed|expected|required|incorrect|wrong",
    )
    + r"\b"
)
# A stated value that says there is none.
ABSTAINS = regex(
    either(
        r"(?:unknown|unclear|undetermined|indeterminate|uncertain|n/a)\b",
        r"not~(?:given|provided|available|known|clear|listed|possible|determin|specified)",
    )
)
RETRACTS = Phrasebook(
    [
        ("i", r"(?:'ve|~have)?~(?:made~an?~(?:\w{3,12}~)?(?:mistake|error)|was~wrong)"),
        ("i", "(?:'ve|~have)?~mis(?:read|counted|calculated)"),
        ("wait", r"[,.! ]{1,4}no\b"),
        ("no", "[,.! ]{1,4}wait"),
        ("oops", ""),
        ("correction", " {0,4}[:,]"),
        ("scratch", "~that"),
        ("my", "~(?:mistake|bad)"),
    ],
    other_scripts=["更正|算错了"],
)
# These are said of many things, so they count only right after the answer.
DISOWNS = regex(
    either(
        r"(?P<outright>(?:that|this)(?:'s|~is|~was)~(?:wrong|incorrect|not~(?:right|correct))|不对)",
        r"(?:actually|no|sorry|wait|on~second~thoughts?)[,. ]{1,4}"
        r"(?:it|that)(?:'s|~is|~(?:should|must)~be)"
        r"(?!~(?:wrong|incorrect|not))",
        r"i~meant?\b|or~rather|make~that\b",
    )
)
DOUBTS = regex(r"\b(?:wait|hmm+|hold on|let me (?:re|double|check|verify|think))")

# Between or after answers, these offer another one.
OR = either(r"or\b", "或者?", "还是", "または", "か", "또는", r"oder\b", r"ou\b", r"o\b", "или")
ALTERNATIVELY = regex(
    either(
        OR,
        r"alternatively|(?:but~|although~|though~)?(?:it|the~answer)~(?:could|might|may)~also~be",
        "maybe|perhaps|possibly",
    )
)

# Where the model's own answer has ended, though its text goes on.
END_OF_TEXT = regex(
    r"</s>|<\|(?:im_end|endoftext|end_of_text|eot_id|eom_id|eot|end|return|END_RESPONSE)\|>"
    r"|<eos>|<end_of_turn>|<end_of_utterance>|<turn\|>|<｜end▁of▁sentence｜>"
)
NEXT_QUESTION = regex(
    r"\n[ #*]{0,8}(?:(?:Question|QUESTION|question|Problem|Q|Human|User|问题|题目)[ ]?\d{0,3}"
    r"[ *]{0,3}[:：]|Hint: Please)"
)
