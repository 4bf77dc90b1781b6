"""The words with which models state, conclude, refuse and retract.

All are matched against a reply's lower-case view, in which decoration has become spaces. Every
gap has a bound, which keeps the search linear.
"""

import re

from ...core._regex import regex

_ = r"[ \t]{1,12}"
_GAP = r"""[ \t"'\])]{0,12}"""


def _either(*patterns: str) -> str:
    return "(?:" + "|".join(patterns).replace("~", _) + ")"


_IS = _either(
    r"(?:is|are|was|remains|becomes|equals|comes~(?:out~)?to)\b",
    r"(?:would|should|must|will|has~to|(?:seems|appears|turns~out)~to)(?:~\w{2,12})??~be\b",
)
_ADVERB = _either("therefore", "thus", "then", "here", "now", "clearly", "most~likely", "likely")
_ABOUT = rf"""{_}(?:to|for|that|which|in|from|among|based|according|given|of|with|as|at|closest)\b
    (?:[^.:\n"]|"[^"\n]{{0,200}}"|\.\d){{0,90}}?"""
_ASIDE = r"[ ]?(?:\([^()\n]{4,40}\)|,[^,.\n]{1,50},)"
_STATES = rf"(?:{_ABOUT}|{_ASIDE})??{_GAP}(?:{_ADVERB}{_})?(?:(?<![a-z]){_IS}|[:=→]|[-–—][ ])"

# The value follows the phrase. Each row starts with a literal word, which is what makes the search
# quick; `QUALIFIED` says which of those words need an adjective before them.
LEADS_IN = regex(
    _either(
        rf"answer(?:~(?:option|choice|letter|value)){{0,2}}(?:{_STATES}|{_GAP}(?=\n)|'s\b)",
        rf"(?:option|choice|letter)(?:~(?:letter|answer))?{_STATES}",
        rf"(?:value|result|solution|statement|response|conclusion){_STATES}",
        rf"(?:verdict|judge?ment|decision|assessment|grade)(?:{_STATES}|{_GAP}(?=\n))",
        rf"ans{_GAP}[:=]",
        rf"best~guess{_STATES}",
        rf"答案(?:选项|字母)?{_GAP}(?:应该|应当|应|就|即|则)?(?:[是为為:]|选择?|選|(?=[\n(a-j\d]))",
        r"答[ ]?:",
        r"(?:正确|正確)的?(?:选项|選項|选择|字母){1,2}(?:应该|应)?[是为為:]",
        r"(?:故|应该?|所以|因此|我|此题|本题)[, ]{0,2}(?:选择?|選擇?)(?:选项)?",
        r"选项(?:字母)?(?:应该|应)?[是为](?!正确|错|不)",
        r"(?:最终|最後|最后)的?(?:结果|結果|值)[是为為:]",
        rf"(?:答え|正解|解答|回答){_GAP}[は:]",
        rf"(?:정답|답변|답){_GAP}[은:]",
        rf"(?:respuesta|resposta|risposta)(?:~(?:corre[ct]{{1,2}}a|finale?))?{_GAP}(?:es\b|é|è|ser[íi]a|:)",
        rf"(?:opción~correcta|resultado~final){_GAP}(?:es\b|:)",
        rf"réponse(?:~(?:correcte|finale|exacte))?{_GAP}(?:est\b|serait\b|:)",
        rf"(?:antwort|endergebnis|lösung(?=~(?:ist|lautet))){_GAP}(?:ist\b|lautet\b|wäre\b|:)",
        rf"ответ{_GAP}(?:[:=]|[-–—](?:[ ]это)?[ ]|это\b|равен\b|будет\b|(?=[\d(]))",
    ),
    re.VERBOSE,
)
_CORRECT = _either("correct", "right", "best", "final", "closest", "appropriate", r"most~\w{3,12}")
QUALIFIED = {
    **dict.fromkeys(
        ["option", "choice", "letter"],
        regex(rf"(?:{_CORRECT}|nearest|matching|corresponding|my|\bthe)[ ]{{1,12}}\Z"),
    ),
    **dict.fromkeys(
        ["value", "result", "solution", "statement", "response", "conclusion"],
        regex(r"\b(?:final|correct)[ ]{1,12}\Z"),
    ),
}

# The value comes before the phrase.
FOLLOWS = regex(
    _either(
        rf"is~(?:\w{{3,10}}~)?(?:the|my|our)~(?:only~)?(?:{_CORRECT}~)?answer\b",
        rf"is~(?:\w{{3,10}}~)?the~(?:only~)?{_CORRECT}~(?:option|choice|one|statement)\b",
        r"(?:would|must|should)~be~the~(?:correct|best|right)~(?:answer|option|choice)\b",
        r"(?P<bare>is~(?:correct|right)\b|是?正确的?(?![答选选])|正確|が正し|ist~richtig|es~correcta|est~correcte)",
        r"[是为]正确的?(?:答案|选项)",
        r"が(?:正解|答え)",
        r"[이가][ ]정답",
    )
)

# Before a phrase, these make it someone else's answer, a wrong one, or a mere supposition.
NOT_ITS_OWN = regex(
    _either(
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
    _either(
        r"(?:and~|,~)?(?:therefore|thus|hence|so|consequently|finally|altogether|overall)\b",
        r"in~(?:conclusion|summary|total|all|the~end)\b|as~a~result\b|to~(?:sum~up|conclude)\b",
        r"(?:this|that|which)~(?:gives|leaves|makes|yields|corresponds|matches)\b",
        r"(?:i|we)(?:'d|'ll|~would|~will|~can)?~(?:choose|pick|select|go~with|conclude|say)\b",
        r"(?:out~of|of|among)~(?:them|those|these)\b",
        r"round(?:ing|ed)\b|conclusion\b|result[ ]?:|∴|\\therefore",
        "所以|因此|故|综上|因而|从而|即|したがって|よって|ゆえに|따라서|그러므로",
        r"por~(?:lo~)?tanto|así~que|donc\b|ainsi\b|daher\b|somit\b|deshalb\b|итак|следовательно",
        "таким~образом|поэтому|значит",
    )
)
SETS_OUT = regex(r"(?:to|let|we (?:need|are|know|have|can use)|first|given|suppose)\b")
EXPLAINS = regex(
    _either(
        r"(?:this|that|it)(?:~is|'s)~(?:because|due|the|calculated|found|determined|shown|based)\b",
        r"(?:this|that|it)~(?:can~be|was|indicates|suggests|comes~from|follows|includes)\b",
        r"(?:they|these|those)~(?:\w{2,12}~)?(?:are|were|include)\b|here(?:'s|~is|~are)\b|because\b|to~see\b|note\b|namely\b",
        r"(?:explanation|reason(?:ing)?|solution|proof|why|steps?|justification|details)[ ]{0,4}[:?]",
        r"the~reason|(?:i|we|you)~(?:got|found|calculated|counted|arrived|can~see)\b",
        "因为|解析|解释|理由|这是",
    )
)

_DO = _either(
    "determin", "answer", "provid", "calculat", "comput", "tell", "say", "solv", "giv", "find",
    "identif", "count", "see", "view", "access", "process", "know", "estimat", "measur", "help",
    "assist", "decid", "judg", "verif", "conclud", "assess", "evaluat", "infer", "deduc", "choos",
    "select", "compar", "analy", "confirm", "read", "ascertain", "interpret", "found",
)  # fmt: skip
_FACTS = _either("information", "info", "data", "context", "details?")
REFUSES = regex(
    _either(
        rf"(?:cannot|can't|can~not|unable~to|not~able~to|couldn't|could~not)(?:~be)?(?:~\w{{3,12}}ly)?~{_DO}",
        rf"(?:not~possible|impossible|no~way|difficult|hard)(?:~for~me)?~to(?:~\w{{3,12}}ly)?~{_DO}",
        rf"(?:not|n't|no|without|lacks?)(?:~\w{{2,9}}){{0,2}}~(?:enough|sufficient)(?:~\w{{3,12}})?~{_FACTS}",
        rf"insufficient|(?:need|require)s?~(?:some~)?(?:more|additional|further)(?:~\w{{3,12}})?~{_FACTS}",
        rf"(?:more|additional)~{_FACTS}~(?:is|are|would~be)~(?:needed|required)",
        r"(?:please|could~you|can~you)~(?:provide|clarify|specify|share|upload|send|rephrase)",
        r"(?:i|we)~(?:do~not|don't)~(?:know|have~(?:access|the|any))|(?:i'm|i~am)~(?:not~sure|unsure|not~certain)",
        r"no~idea|i~give~up|i~(?:won't|will~not|refuse|decline)|it(?:~is|'s)~(?:not~clear|unclear)",
        r"(?:does~not|doesn't|do~not|don't)~(?:provide|specify|give|include|contain)~(?:\w{2,12}~){0,3}"
        + _FACTS,
        r"(?:none|neither)~of~(?:the|these|them|those)(?:~\w{3,12})?~(?:options|choices|answers|above)",
        r"none~of~(?:these|them)|no~(?:correct|valid|matching)~(?:answer|option|choice)",
        r"not~(?:\w{2,9}~)?(?:in|among|one~of)~the(?:~\w{3,12})?~(?:options|choices)",
        "无法(?:确定|回答|判断|计算|得出|给出|提供|求|解)|不能确定|不知道|信息不足|条件不足|没有足够|请提供|没有正确",
        "わかりません|分かりません|判断できません|알[ ]수[ ]없|모르겠",
        r"no~(?:puedo|se~puede|es~posible)|je~ne~(?:peux|sais)~pas|impossible~de",
        r"kann~(?:ich~)?(?:\w{2,12}~){0,3}nicht~(?:be|sagen)|weiß~(?:es~)?nicht|не~(?:могу|знаю)|невозможно",
    )
)
# After a phrase, these say how or what the answer isn't, and give no value.
NOT_A_VALUE = regex(
    _either(
        "not|found|obtained|calculated|computed|determined|given|based|derived|rounded|shown",
        "below|as~follows|supposed|expected|required|incorrect|wrong",
    )
    + r"\b"
)
# A stated value that says there is none.
ABSTAINS = regex(
    _either(
        r"(?:unknown|unclear|undetermined|indeterminate|uncertain|n/a)\b",
        r"not~(?:given|provided|available|known|clear|listed|possible|determin|specified)",
    )
)
RETRACTS = regex(
    _either(
        r"i(?:'ve|~have)?~(?:made~an?~(?:\w{3,12}~)?(?:mistake|error)|mis(?:read|counted|calculated))",
        r"i~was~wrong|wait[,.! ]{1,4}no\b|no[,.! ]{1,4}wait|oops|correction[ ]{0,4}[:,]",
        r"scratch~that|my~(?:mistake|bad)|更正|算错了",
    )
)
# These are said of many things, so they count only right after the answer.
DISOWNS = regex(
    _either(
        r"(?P<outright>(?:that|this)(?:'s|~is|~was)~(?:wrong|incorrect|not~(?:right|correct))|不对)",
        r"(?:actually|no|sorry|wait|on~second~thoughts?)[,. ]{1,4}(?:it|that)(?:'s|~is|~(?:should|must)~be)"
        r"(?!~(?:wrong|incorrect|not))",
        r"i~meant?\b|or~rather|make~that\b",
    )
)
DOUBTS = regex(r"\b(?:wait|hmm+|hold on|let me (?:re|double|check|verify|think))")

# Between or after answers, these offer another one.
OR = _either(r"or\b", "或者?", "还是", "または", "か", "또는", r"oder\b", r"ou\b", r"o\b", "или")
ALTERNATIVELY = regex(
    _either(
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
