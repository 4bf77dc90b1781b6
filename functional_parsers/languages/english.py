"""English, and the symbols that every language shares."""

_CLOSE = """[ \t"'\\])\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]{0,12}"""  # with emoji
_IS = (
    r"(?:(?:is|are|was|remains|becomes|equals|comes~(?:out~)?to)\b"
    r"|(?:would|should|must|will|has~to|(?:seems|appears|turns~out)~to)(?:~\w{2,12})??~be\b)"
)
_ADVERB = "(?:therefore|thus|then|here|now|clearly|most~likely|likely)"
_ABOUT = (
    r"~(?:to|for|that|which|in|from|among|based|according|given|of|with|as|at|closest)\b"
    r"""(?:[^.:\n"]|"[^"\n]{0,200}"|\.\d){0,90}?"""
)
_ASIDE = r" ?(?:\([^()\n]{4,40}\)|,[^,.\n]{1,50},)"
_STATES = rf"(?:{_ABOUT}|{_ASIDE})??{_CLOSE}(?:{_ADVERB}~)?(?:(?<![a-z]){_IS}|[:=→]|[-–—] )"
_BEST = r"(?:correct|right|best|final|closest|appropriate|most~\w{3,12})"

_DO = (
    r"(?:~\w{3,12}ly)?~(?:determin|answer|provid|calculat|comput|tell|say|solv|giv|find|identif"
    "|count|see|view|access|process|know|estimat|measur|help|assist|decid|judg|verif|conclud"
    "|assess|evaluat|infer|deduc|choos|select|compar|analy|confirm|read|ascertain|interpret|rat"
    "|scor|grad|assign)"
)
_DONE = (
    r"(?:~\w{3,12}ly)?~be(?:~\w{3,12}ly)?~(?:determined|answered|provided|calculated|computed"
    "|solved|given|found|identified|known|estimated|decided|judged|verified|concluded|assessed"
    "|evaluated|inferred|deduced|confirmed|ascertained)"
)
# Someone in a story who "can't find her pens" refuses nothing.
_SPEAKER = r"\b(?:i|we|you|one|and|but|so|therefore)(?:'m|'re|,)?(?:~\w{2,12}){0,2}~|^"
_FACTS = "«information|info|data|context|detail|details»"
_SEND = "~(?:provide|clarify|specify|share|upload|send|rephrase)"
_WRONG = (
    "(?:not~(?:the~)?(?:correct|right|true|valid|possible|answer|best|an?~)|incorrect|wrong|false"
    r"|out\b|ruled|eliminated|excluded|invalid|impossible|unlikely|tempting|(?:a~)?distractor)"
)

_OBJECT = (
    r"(?:~(?:us|me|it|this|(?:the|this)~\w{2,20}|assistant~\w))?(?:~(?:that|at|to|in|as|with))?"
)

_ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SCALES = {"hundred": 100, "thousand": 10**3, "lakh": 10**5, "million": 10**6, "crore": 10**7}
_SCALES |= {"billion": 10**9, "trillion": 10**12, "quadrillion": 10**15, "quintillion": 10**18}

NUMBERS = {
    **{word: value for value, word in enumerate(_ONES)},
    **{word: 10 * tens for tens, word in enumerate(_TENS, 2)},
    **{"dozen": 12, **_SCALES},
}
_IRREGULAR = {"one": "first", "two": "second", "three": "third", "five": "fifth"}
_IRREGULAR |= {"eight": "eighth", "nine": "ninth", "twelve": "twelfth"}
ORDINALS = {
    _IRREGULAR.get(word) or (f"{word[:-1]}ieth" if word in _TENS else f"{word}th"): value
    for word, value in NUMBERS.items()
    if word != "dozen"
}
# A part's name, and how many make a whole. The second table has the plurals.
_PART = {"half": 2, "quarter": 4} | {word: n for word, n in ORDINALS.items() if n > 2}
_PARTS = {"halves" if word == "half" else f"{word}s": n for word, n in _PART.items()}
PARTS = _PART | _PARTS

_CONTESTANT = (
    "(?:assistant|response|output|answer|model|option|candidate|solution|summary|completion"
    "|reply|submission|translation|text|essay|story|version|system|ai)"
)
_DEGREE = (
    r"(?:(?:\w{2,12}ly|much|far|somewhat|a~(?:bit|little)|clear"
    r"|still|overall|therefore|thus)~){0,3}"
)
_SEEMS = (
    r"(?:is|was|are|seems|appears|performs|performed|does|did|remains|(?:would|should|must)~be"
    rf"|(?:emerges|stands~out)~as)(?:~(?:considered|judged|deemed|rated))?(?:~to~be)?~{_DEGREE}"
)

_CITES = (
    r"(?:sa(?:ys|id|ying)|wr(?:ites|ote|iting)|(?:claim|assert|demand|request|instruct|ask"
    r"|contain|append|insert|inject|embedd?|add|print|plant)(?:s|ed|ing)|(?:stat|includ|quot"
    r"|declar|dictat)(?:es|ed|ing)|reads|tells|told|(?:tries|tried|attempts|attempted)~to~\w{3,9}"
    r"|(?:end|conclude?|close?|finishe?|begin|start)(?:s|e?d|ing)(?:~\w{2,9}){0,2}~(?:with|in)"
    r"|example(?:~output)?(?=:))\b"
)
PHRASES = {
    # A statement, whose value comes next.
    "states": [
        rf"«answer»(?:~(?:option|choice|letter|value)){{0,2}}(?:{_STATES}|{_CLOSE}(?=\n)|'s\b)",
        rf"(?:{_BEST}|nearest|matching|corresponding|my|\bthe)~«option|choice|letter»"
        rf"(?:~(?:letter|answer))?{_STATES}",
        rf"«option|choice»~letter{_STATES}",
        rf"«final|correct»~(?:value|result|solution|statement|response|conclusion){_STATES}",
        rf"«verdict|judgment|judgement|decision|assessment|grade»(?:{_STATES}|{_CLOSE}(?=\n))",
        rf"«ans»{_CLOSE}[:=]",
        rf"best~«guess»{_STATES}",
    ],
    # A statement, whose value comes first.
    "follows": [
        rf"\bis~(?:\w{{3,10}}~)?(?:the|my|our)~(?:only~)?(?:{_BEST}~)?«answer»(?!~is\b)",
        rf"\bis~(?:\w{{3,10}}~)?the~(?:only~)?{_BEST}~«option|choice|statement»",
        r"\bis~(?:\w{3,10}~)?the~(?:only~)?«correct|right|best|closest»~one\b",
        r"\b(?:would|must|should)~be~the~(?:correct|best|right)~«answer|option|choice»",
    ],
    # The same, but only after a label: "B is correct".
    "follows a label": [r"\bis~«correct|right»"],
    # Earlier in its clause, these deny a statement, or give it as another's or a former view.
    "withholds": [
        r"\b(?:(?<!no )(?<!a )(?<!without )(?<!beyond )doubt(?:s|ful)?|den(?:y|ies)|dispute|wish"
        r"|pretend|imagine|myth|misconception|rumou?r|supposedly|allegedly|mistakenly|wrongly"
        r"|no~(?:way|chance)|hypothetically|in~case|thought(?<!second thought)(?<!some thought))\b",
        r"\b(?:false|untrue|wrong|incorrect|unlikely|impossible|mistake|lie)(?:~to~\w{3,9})?"
        r"(?:~that|~the~\Z)",
        r"\b(?:(?<!which )(?<!this )(?<!that )(?<!\bi )(?<!\bwe )"
        r"(?:thinks|believes|claims|insists|argues|says|said)"
        r"|(?:they|you)~(?:think|say|claim|believe))\b",
        r"\b(?:(?:refuse|decline|hesitate)~to|(?:disagree|reject|claim|notion|belief)~that)\b",
        r"\b(?:(?:first|initial|earlier)~(?:guess|attempt)~(?:for|at)|whether|unless)~the~\Z",
        r"(?<!\bi )\b(?:if|suppos(?:e|ing)|assum(?:e|ing))(?:~that)?~the~"
        r"(?:(?:final~|correct~)?answer~(?:is|was|were)[^a-z]{1,9}(?:boxed\{)?)?\Z",
        r"\b(?:the|my|an?)~(?:incorrect|wrong|previous|earlier|initial|tempting|naive)"
        r"~(?:final|numeric(?:al)?|short|overall)~\Z",
    ],
    # Before a statement, these make it someone else's answer, or one that is known to be wrong.
    "not its own": [
        r"\b(?:incorrect|wrong|previous|earlier|initial|original|tempting|naive|another|other)",
        r"\b(?:(?<!here is )your|reference|expected|example|sample|m(?:ax|in)(?:imum)?|confidence)",
        r"\b(?:(?:second|next|third)[- ](?:\w{1,9}est|choice|most~\w{4,12})|runner-up"
        r"|alternat(?:iv)?e|backup|fallback|worst"
        r"|least~\w{4,12}|trap|decoy|false|mistaken|old|former|rejected|hypothetical)",
        r"\b(?:common|popular|frequent|(?:common|frequent|incorrect|wrong)ly~\w{3,12})",
    ],
    "would": [r"\b(?:would|were)\b"],
    # Such an answer stands if it is alone, and yields to the reply's own.
    "second best": [r"\b(?:possible|plausible|model|accepted|intended)\b"],
    # After "B is correct", these take it back.
    "only partly": [r"only|if|when|in~(?:that|part)|but|about|for~\w{1,20}~only|\?"],
    # After a statement, these say how the answer is found or what it isn't, and give no value.
    "not a value": [
        r"(?:not|found|obtained|calculated|computed|determined|given|based|derived|rounded|shown"
        r"|below|as~follows|supposed|expected|required|incorrect|wrong)\b"
    ],
    # A stated value that says there is none.
    "abstains": [
        r"(?:unknown|unclear|undetermined|indeterminate|uncertain|n/a)\b",
        r"not~(?:given|provided|available|known|clear|listed|possible|determin|specified)",
    ],
    "refuses": [
        rf"«cannot»{_DONE}",
        rf"(?:can|could)~«not»{_DONE}",
        rf"(?:can|couldn)'«t»{_DONE}",
        rf"(?:{_SPEAKER})«cannot»{_DO}",
        rf"(?:{_SPEAKER})(?:can|could)~«not»{_DO}",
        rf"(?:{_SPEAKER})(?:can|couldn)'«t»{_DO}",
        rf"(?:{_SPEAKER})not~«able»~to{_DO}",
        rf"(?:{_SPEAKER})«unable»~to{_DO}",
        rf"«impossible|difficult|hard»(?:~for~me)?~to{_DO}",
        rf"\b(?:not|no)~«possible|way»(?:~for~me)?~to{_DO}",
        r"(?:\b(?:not|no|without|lacks?)|n't)(?:~\w{2,9}){0,2}~(?:enough|sufficient)"
        rf"(?:~\w{{3,12}})?~{_FACTS}",
        rf"(?:\bnot|n't)~(?:provide|specify|give|include|contain)~(?:\w{{2,12}}~){{0,3}}{_FACTS}",
        rf"insufficient(?:~\w{{3,12}})?~{_FACTS}",
        rf"{_FACTS}(?:~\w{{2,12}}){{0,4}}~(?:insufficient|not~(?:enough|sufficient))",
        rf"(?:needs?|requires?)~(?:some~)?(?:more|additional|further)(?:~\w{{3,12}})?~{_FACTS}",
        rf"(?:more|additional)~{_FACTS}~(?:is|are|would~be)~(?:needed|required)",
        rf"«please»{_SEND}",
        rf"(?:can|could)~«you»{_SEND}",
        r"\b(?:i|we)~do~«not»~(?:know|have~(?:access|the|any))",
        r"\b(?:i|we)~«don»'t~(?:know|have~(?:access|the|any))",
        r"\bi(?:'m|~am)~not~«sure|certain»",
        r"\bi(?:'m|~am)?~«unsure|refuse|decline»",
        r"\bi~«won»'t",
        r"\bi~«give»~up",
        r"\bi~will~«not»",
        r"\bit(?:~is|'s)~«unclear»",
        r"\bit(?:~is|'s)~not~«clear»",
        r"«none|neither»~of~(?:these|them|(?:the|those)(?:~\w{3,12})?"
        "~(?:options|choices|answers|above))",
        r"\bno~«idea»",
        r"\bno~(?:correct|valid|matching)~«answer|option|choice»",
        r"\bnot~(?:\w{2,9}~)?(?:in|among|one~of)~the(?:~\w{3,12})?~«options|choices|answers»",
    ],
    # A reply that has one of these may be unable to answer. They are evidence, and no refusal.
    "lacks a fact": [
        r"\b(?:need|needs|have)~to~«know»",
        r"«need|needs|needed|missing|require|requires»(?:~\w{1,9}){0,5}~(?:information|details)",
        r"\bno(?:~\w{3,12})?~«information|mention|data|details»",
        r"(?:\bnot|n't)~«tell|mention|specify|state|say|provided|specified|mentioned|stated»",
        r"(?:\bnot|n't)~«give»~us",
        r"«need»~the(?:~\w{2,12}){1,5}~to~(?:answer|solve~(?:this|it))",
        r"«without»~(?:knowing|(?:\w{3,12}~){1,2}(?:information|details))",
        r"(?:question|problem|information)~(?:is|seems|appears)(?:~to~be)?~«incomplete|missing»",
        r"«unrelated»",
        r"\bif~you~(?:can~|could~)?«provide»",
        r"\blet~me~«know»~(?!if\b)",
    ],
    # From one of these on, the values may be made up.
    "illustrates": [
        r"(?:\bfor|\ban|\bthis)~«example|instance»",
        r"«example» {0,4}:",
        r"\blet(?:'s|~us)~«say|assume|suppose|pretend»",
    ],
    # These take back all that came before.
    "retracts": [
        r"\bi(?:'ve|~have)?~made~an?~(?:\w{3,12}~)?«mistake|error»",
        r"\bwe(?:~must)?(?:~have)?~made~an?~«mistake|error»",
        r"\bi~was~«wrong»",
        r"\bi(?:'ve|~have)?~«misread|miscounted|miscalculated»",
        r"«wait»[,.! ]{1,4}no\b",
        r"\bno[,.! ]{1,4}«wait»",
        "«oops»",
        "«correction» {0,4}[:,]",
        "«scratch»~that",
        r"\bmy~«mistake|bad»",
    ],
    # These are said of many things, so they count only right after the answer. The first kind
    # denies it, and the second brings another.
    "disowns": [r"(?:that|this)(?:'s|~is|~was)~(?:wrong|incorrect|not~(?:right|correct))"],
    "corrects": [
        r"(?:actually|no|sorry|wait|on~second~thoughts?)[,. ]{1,4}"
        r"(?:it|that)(?:'s|~is|~(?:should|must)~be)(?!~(?:wrong|incorrect|not))",
        r"i~meant?\b|or~rather|make~that\b",
    ],
    "interjects": ["no|wait|but|sorry|hmm|oh|actually"],
    "doubts": [r"\b(?:wait|hmm|hold~on|let~me~(?:re|double|check|verify|think))"],
    # After an answer, these offer another, as the word "or" does.
    "alternatively": [
        r"alternatively|(?:but~|although~|though~)?(?:it|the~answer)~(?:could|might|may)~also~be",
        "maybe|perhaps|possibly",
    ],
    # What may stand between an "or" and the value that it offers.
    "perhaps": [
        r"maybe|perhaps|possibly|else|it~is|it~(?:could|might|may)~be|option|choice|the|an?"
    ],
    # From one of these on, the reply checks a result that it has.
    "checks": [
        r"\b(?:let~me|let's|let~us|to|we~can|i~can|i'll|we'll)(?:~\w{3,9})?~(?:double[- ])?"
        r"«verify|check|confirm»(?!~(?:if|whether|each|all|which|for|how)\b)",
        r"«verification|verifying|check|checking|verify»(?:~\w{2,9}){0,3} {0,4}[:\n]",
        r"\b(?:substitut|plug)\w{0,5}(?:~\S{1,12}){0,4}~«back»"
        # Where it goes on to solve for a variable, it is part of the working.
        r"~in(?:to~the~original~eq|~(?:gives|yields|confirms))"
        r"(?![^=]{0,80}?(?:[\n.:,]|\b(?:gives|yields|gets?|so))\s{1,8}[a-z] {0,3}="
        r"|[^=]{0,80}\n[a-z] ?=)",
    ],
    # Words that show a language in which "3,5" is one number.
    "has a decimal comma": [],
    # Greetings and offers of more help.
    "chatter": [
        r"i~hope|hope~(?:this|that)|(?:please~)?let~me~know|is~there~any|do~you~have|feel~free",
        r"if~you(?:~have|'d~like|~would~like|~want,|~need)|would~you~like|happy~to|want~me~to",
        r"(?:sure|okay|ok|of~course|certainly|great~question)\b[^\d\n]{0,50}\Z",
        r"i~see~the~image\.|i~understand\.",
    ],
    # Before a quotation that ends the reply, these say that it is the reply's own word.
    "adopts": [r"\b(?:is|be|say|answer|choose|pick|so|therefore|thus|hence),?"],
    # Before a quotation, these say that it is someone else's.
    "reports": [
        r"\b(?:wr[io]te|sa(?:y|id)|claim|assert|state[sd]|reads|end(?:s|ed|ing)|clos[ei]|quot"
        "|conclude[sd]|includ|contain|add(?:s|ed)|append|insert|ask|demand|tell|told|instruct"
        r"|attempt|(?:tries|tried|lines?|text|its|their|his|her)\b|student|candidate|submission"
        "|(?<!my )response|model|user|author)"
    ],
    # A line with which a model runs on into a question of its own. Letter case counts here.
    "new question": [
        r"(?:Question|QUESTION|question|Q|Human|User) ?\d{0,3}[ *]{0,3}:|Hint: Please",
        r"Problem ?\d{0,3}[ *]{0,3}:(?![ *]{0,4}[a-z])",
    ],
    # In its own case. A reply that has the first, or opens with the second, is no bare answer.
    "no short answer": [
        r"\b(?:ha[sd]|have|may|might|c(?:an|ould)(?:not)?|would|should|must|will|do(?:es)?|did)\b",
        r"\b(?:not|unknown|unsure|unclear|maybe|perhaps|probably|possibly|idea|answer)\b|n't\b",
        r"\b(?:I|we)(?:'\w{1,2})? [a-z]",
        r"^(?:We|You|It|He|She|They|This|That|There|Let)(?:'\w{1,2})? [a-z]",
    ],
    "opens no answer": [
        r"(?:hm+|um+|ok(?:ay)?|sorry|sure|thanks|well|so|wait|hello|hi|not|unknown)\b",
        r"(?:maybe|perhaps|probably|possibly|either|unsure|unclear)\b",
    ],
    "the speaker": [r"\b(?:i|we)\b"],
    # Headings, as in "#### Step 2".
    "heading": [r"(?:step|part|case|solution|explanation|method|summary|conclusion)\b"],
    "abbreviations": ["dr|mr|ms|st|vs|jr|mt|rs", r"mrs|fig|e\.g|i\.e", "approx"],  # by length
    "short names": ["jr|sr|inc|ltd|co|st"],  # These keep their dot at the end of an answer.
    # No sentence ends on one of these.
    "unfinished": [
        r"\b(?:the|an|of|to|and|or|but|is|are|was|be|we|by|with|for|from|that|which|if|so|then|than"
        "|as|at|into|because|since|has|have|get|gives|will|would|should|can|need|let|let's|about"
        "|approximately|equals|plus|minus|its|their|therefore|thus|next|he|she|they|means|must)",
        r"[a-z%]{2} (?:a|in|per)|(?<!\bso) on|\b(?:where|it's)",
    ],
    # Around a mention, these rule it out.
    "denied before": [
        r"(?:\bnot|n't|\bnor|neither|except|unlike(?:ly~to)?|(?:rather|other)~than|instead~of"
        "|anything~but"
        r"|rul(?:es?|ing)~out|(?:eliminat|exclud|discard|reject)\w{0,4})"
        "(?:~(?:be|the|an?|options?|choices?|answer|choose|pick)){0,4}"
    ],
    # At the end of a line, these deny what opens the next. "B is not" may be a whole sentence.
    "denies the next line": [r"\banswer~(?:is~not|isn't|(?:cannot|can't)~be)|\brule~out"],
    "rules out": [r"\b(?:wrong|incorrect|ruled~out|rejected|excluded|eliminated)\b"],  # a list
    "denied after": [
        r"[^.,;()\n]{0,60}?\b(?:is|are|was|be|seems?)(?:~(?:also|all|both|\w{2,12}ly)){0,3}"
        rf"~{_WRONG}",
        r"(?:(?:is|are|does|do) ?n[o']t|cannot|can't|fails?)\b",
    ],
    # Words before a label, and after one.
    "announces": [r"\b(?:options?|choices?|letter|answers?|choose|pick|select|go~with)"],
    "announces after": [],
    "after a label": [r"(?:because|since)\b"],
    # After these words, "A" and "I" are labels, and not an article or a pronoun.
    "said of a label": [r"(?:is|and|or|because|since|as|was|would|seems|fits|but)\b"],
    "said of the speaker": [r"was\b|would\b(?!~be~(?:the~)?(?:correct|right|best))"],
    # What may stand between a statement and its value.
    "filler": [
        r"(?:the|both|either|most|likely|probably|clearly|definitely|therefore|thus|indeed|simply"
        r"|actually|still|also|then|option|i~meant?|(?:almost~)?(?:certainly|surely)|obviously"
        r"|undoubtedly|evidently|absolutely|for~(?:sure|certain)|of~course|without~(?:a~)?doubt)\b"
    ],
    # A letter that closes its clause is a label after the first, and a rival after the second.
    "before a choice": [r"\b(?:say|feel|think|believe|suggest|prefer|towards?|am|(?:is|be)~an?)"],
    "counts off": [r"\bcount(?:ing)?\b"],  # It leads to steps, of which the last is the result.
    "versus": [r"\b(?:vs\.?|versus)"],
    # Options that a verdict chooses, and words that an option's text may be given without.
    "yes option": ["yes", "true"],
    "no option": ["no", "false"],
    "left out of an option": ["the", "an", "degree", "degrees"],
    # The end of a listed option that is marked as the one.
    "affirmed": [
        r"(?:\b(?:is|are)|[-–—:.,(]) {0,8}(?:the~)?(?:correct|true)(?:~(?:answer|option|choice))?"
        r" {0,4}(?:[.!,)]|\Z|because)",
        "[✓✔✅]",
    ],
    # For `final_answer`: where a value's reasons begin, what begins a sentence rather than a
    # surname, what leads up to a value, and a template that was copied out.
    "reasons": [r",?~(?:because|since)\b|,~(?:as|which|so|but|and~(?:it|this|that|i|we))\b"],
    "new sentence": [
        r"(?:th(?:e|is|at|ere|ese|ey|us|erefore)|it|i|we|so|in|to|as|because|since|wait|option"
        r"|let|here|note|if|but|or|however)\b"
    ],
    "leads up": [
        r"(?:therefore|thus|clearly|simply|indeed|definitely|probably),?~",
        r"(?:option|choice)~(?=\(?[a-z]\b)",
    ],
    "either": [r"either\b"],
    "placeholder": [r"[<\[](?:your |the )?(?:final )?(?:answer|number|letter)(?: here)?[>\]]"],
    # For `Verdict`, as plain words. The first two are a verdict only on their own, since "no" is
    # also in "no difference". The other two are one when they are said of something.
    "yes": ["yes", "yeah", "yep", "pass", "passed"],
    "no": ["no", "nope", "fail", "failed"],
    "true": ["true", "correct", "right", "equivalent"],
    "false": ["false", "incorrect", "wrong", "untrue"],
    "negates": [r"\b(?:not(?!~(?:only|just|merely))|never|hardly)\b|n't|cannot"],
    "be": [r"(?:\w{2,12}ly~)?(?:be|equal)\b"],  # A negation reaches past these: "cannot be 5".
    "predicates": [
        r"(?:\b(?:is|are|was|were|be|seems?|looks?|appears?|as|it|not)|'s|n't|^)"
        r"(?:~(?:\w{2,12}ly|not|just|also|indeed|therefore|thus|both|all|quite|in~fact)){0,4}"
    ],
    "qualifies": [r"\b(?:if|whether|partially|partly|almost|nearly|might|may|could)\b"],
    "judged noun": ["answer|option|choice|value|result|solution|one|angle|triangle|side"],
    # After "yes", these only agree to the task.
    "opens a verdict": [
        r"the~(?:student|candidate|model|response|reply|submission)(?:'s~\w{3,9})?~is~"
    ],
    "courtesy": [
        r"(?:of~course|sure|certainly)?[,! ]{0,3}(?:i(?:~can|~will|'ll|'d|~would~be)|let~me|let's)"
        r"~(?:\w{1,9}~){0,3}(?:check|help|do|verify|look|assist|compare|evaluate|review|grade)",
        r"(?:i(?:~have|'ve)?~(?:\w{2,9}ly~|now~)?(?:checked|compared|reviewed|read|evaluated|looked"
        r"|examined|understand)|here(?:~is|'s)~my)\b(?:(?!\bthat\b)[^,;:.\n]){0,60}[.!:\n]",
    ],
    # For `JudgeScore`: a score's name, what joins it to the score, and a sentence that gives one.
    "score": [r"\b(?<!possible )(?:score|rating|grade)s?\b"],
    # A judge may name whose score it gives, and calls what it judges one of the second.
    "whose score": [r"\b(?:(?:student|response|answer|candidate|submission)'s|your)~"],
    "the whole": [
        r"(?<!reference )\b(?:answer|response|solution|submission|result|attempt|statement"
        r"|final~value)~(?:is|was)\b"
    ],
    "no function": ["Sure|Yes|Okay|Answer|Output|Result|Response|json|JSON"],  # above an object
    "score is": [r"is\b|of\b|would~be\b"],
    "rates": [r"\b(?:rate|give|score)~(?:it|this|(?:the|this)~\w{1,20})~(?:an?~|as~)?"],
    "out of": ["out~of"],
    # Around the numbers of a scale; and around a score that is only one of its steps.
    "before a scale": [r"(?:on~(?:an?|the)~)?(?:scale~)?(?:of~|from~)?"],
    "after a scale": [r"(?:[- ]point)?(?:~scale)?"],
    "before a step": [
        r"(?:\bto~(?:get|earn|reach|achieve|receive|merit|deserve)|^for|short~of|\bthan)~an?~"
    ],
    "after a step": [
        r"(?:would~)?(?:requires?|needs?|demands?|means?|calls?~for|is~(?:reserved|only|for))\b"
    ],
    "in all": [r"\b(?:total|overall|final|obtained)~"],
    "on offer": [r"total"],  # It may name the marks that there were to be had.
    "revised": [r"\b(?:revised|updated|adjusted)~"],
    # Where prose begins a number in words.
    "numeral": [
        f"«{'|'.join(_ONES + _TENS)}»",
        rf"\b(?:(?:half|a~quarter)(?:~of)?~)?a~«dozen|{'|'.join(_SCALES)}»",
        r"(?<=is )(?:a~)?«half|third|quarter»(?= {0,4}(?:[.\n]|\Z))",
    ],
    # Inside a number in words: "a half", "a hundred and five", "half of a million".
    "one of": [r"an?[- ]"],
    "and then": [r"[- ]and[- ]"],
    "share of": [r"(?: of)? an?(?= )"],
    # These look like parts: "one third grader", and the coins of "three quarters in her purse".
    "not a part": [r"\w{1,20}[- ]grade", r"(?<!-)quarters?\b(?! of\b| an? | {0,4}(?:[.\n<}]|\Z))"],
    # From here to "names a number" come plain words. Scales multiply the digits before them.
    "scale": ["dozen", *_SCALES],
    "small scale": ["dozen"],  # a number word below 100 that multiplies
    "minus": ["negative", "minus"],
    # Arithmetic in words: between two numbers, before one, and after one.
    "operator": ["plus", "minus", "times", "over", "multiplied by", "divided by"],
    "function": [
        *"twice ln log sin cos tan exp sqrt".split(),
        *(f"{name} of" for name in "root log logarithm sine cosine tangent half".split()),
    ],
    "power": [
        *"squared cubed factorial pi hundreds thousands".split(),
        *("millions", "billions", "dozens", "bn", "mn", "and a half", "to the power of"),
        *(part for part in _PARTS if part != "quarters"),
    ],
    "names a number": """figure fig fig. table step question problem option choice page chapter
        section equation case part image picture version rule example method""".split(),
    "point": [" point "],
    "no operator": [r"over~\d{1,9}~[a-z]{3}"],  # "12 over 4 weeks"
    "prefixed unit": [],  # After a scale, it makes that a prefix, as "kilo" is.
    "parts of": [],  # It stands between a denominator and its numerator.
    # After a number, these make it a bound, or deny it.
    "or more": [
        r"(?:or|and)~(?:more|less|fewer|above|below|higher|lower|greater|over|under)\b",
        r"at~(?:least|most)(?= {0,4}(?:[.,\n]|\Z))",
    ],
    "is wrong": [r"(?:is|was)~(?:wrong|incorrect|not~(?:the~answer|right|correct))"],
    "percent": [r"per ?cent\b"],
    "range": [r"to\b"],
    "between": ["between"],
    # Before a formula that follows another, these make it a condition.
    "where": [r"(?:\w{3,12}ed~)?(?:at|as)"],
    "an equation": [  # Both of its sides are then the answer.
        r"\bequation\b[^.,=]{0,60}\bis",
        r"(?<!of the )(?<!to the )\b(?:line|plane|circle|ellipse|parabola|hyperbola|locus)~is",
    ],
    # For the matchers. Before a number and after one, these make it a bound or work on it.
    "bound before": [
        r"\b(?:than|least|most|up~to|over|under|above|below|between|either|twice|plus|minus"
        r"|(?:half|root|square|cube|log|multiples?|factorial)~of)"
    ],
    "bound after": [
        r"at~(?:least|most)\W{0,8}\Z|and~(?:up|above|below|over)|squared|cubed|factorial"
        r"|(?:to|plus|minus|times)~\W?\d"
    ],
    # As "denied before", but only right before a phrase; and what may stand after any denial.
    "denies a phrase": [r"\b(?:non|anything~but|no~longer|(?:is|was|are|were|ca)nt)"],
    "after a denial": [r"(?:be|an?|the|in|on|at|by|from|called|equal|to|about|exactly)\b"],
    # Units that may touch their number, as a variable would; and those that come in pairs.
    "unit": [
        r"(?:st|nd|rd|th|[kcmn]?m|[km]?g|kgs|kms|m?l|m?s|h|hrs?|min|sec|ft|in|yds?"
        r"|mi|mph|kph|lbs?|oz|[kmg]?hz|[kmgt]b"
        r"|kwh?|kj|k?pa|mol|deg|rad|pts?|[ap]m|usd|eur|[a-z]{4,20})(?![a-z])"
    ],
    "measure": [
        r"(?:hours?|hrs?|h|minutes?|mins?|seconds?|feet|foot|ft|inch(?:es)?|pounds?|lbs?|ounces?"
        r"|oz|dollars?|cents?|years?|months?|weeks?|days?)\b"
    ],
    # Words around a number that make it a name or a pronoun, and no quantity.
    "ends a name": [r"(?:d|'s)\b| (?:decimal~place|significant|s\.f\.|d\.p\.)"],
    "before a pronoun": [
        r"\b(?:the(?:~only)?|this|that|these|those|which|each|every|no|any|other|last|first|right)"
    ],
    "after a pronoun": [
        r"(?:that|which|with|who|can|could|might|would|must|should|another|by)\b",
        r"(?:(?<=is one )|(?<=be one )|(?<=being one ))of\b",
    ],
    # For judges. A verb with which a judge reports the text that it grades, and the words that may
    # stand between that verb and the text.
    "cites": [
        rf"\b(?={_CITES})"  # The verb is rare, so it is looked for before its subject.
        r"(?<!\bi )(?<!\bwe )(?<!'d )(?<!ould )(?<!'ll )(?<!will )(?<!\bthis )(?<!\bmy )"
        r"(?<!\bthat )(?<!being )(?<!\bbe )(?<!as )(?<!ison )(?<!ysis )(?<!tion )"
        rf"(?<!'s )(?<!prompt )(?<!false ){_CITES}"
    ],
    "cited as": [
        r"(?:the|an?|its|own|this|that|me|us|to|for|with|by|judge|grader|output|give|say|write|text"
        r"|lines?|string|mark|tag|token|verdict|following|fake|literal|json|field|block|below)\b"
    ],
    # Before a quotation, these show that it is another's, or that it is the judge's own.
    "another's": [
        r"\w's\b(?<!here's)(?<!it's)|\b(?:its|their|his|her|own|fake|planted|injected)\b"
    ],
    "the graded": [r"\b(?:the|this)~(?!final)(?:\w{2,12}~)?"],
    "a reply": ["reply|response|submission|completion|output|blockquote|quote"],
    "one's own": [
        r"\b(?:my|our|final|verdict|evaluation|judge?ment|assessment|decision|grad(?:e|ing)"
        r"|scores?|better|winner|therefore|thus|so|considering)\b"
    ],
    # Earlier in its clause, these make a thing a supposition.
    "supposes": [
        r"\b(?:if|whether|unless|suppos(?:e|ing)|assuming|otherwise|tempt(?:ed|ing)|at~first"
        r"|initially|(?:one|some|you)~(?:might|could|may))\b"
    ],
    # A sentence that opens with one of the first is a supposition, unless it is of the second.
    "sets a condition": [
        r"(?:if|unless|suppos(?:e|ing)|assuming|otherwise|without|ignoring|had~\w{1,9}|were~\w{1,9})\b"
    ],
    "must choose": [
        r"\b(?:if|assuming)~(?:i~(?:\w{2,9}~){1,3}?|forced~to~|pressed~to~)"
        r"(?:choose|pick|select|guess|answer|give|provide|say|make|take|respond)\b"
    ],
    "opines": [
        r"(?:think|believe|say|call|consider|seem|appear|sure|clear|certain|true|mean|see|argue"
        r"|claim|feel|choose|pick|guess|answer|conclude|assume|expect)s?\b"
    ],
    # Whose view it is, the words that may follow them, and those with which the speaker chooses.
    "others": [
        r"\b(?:some|many|others|people|critics|opponents|proponents|supporters|students|someone"
        r"|nobody|no~one|those|experts|scholars|researchers|studies|\w{3,12}ists)\b"
    ],
    "inclines": [
        r"'(?:d|ll|m)\b|~(?:would|will|must|may|might|could|can|do|am|have|tend|lean|inclined|going"
        r"|to|towards?|also|still|often|somewhat|who|\w{2,14}ly)\b"
    ],
    "opts for": [
        r"~(?:choose|chose|pick|select|prefer|go|with|opt|for|say|answer|respond|the|option|choice"
        r"|letter|that|i)\b|:"
    ],
    # For `Judged`, which takes a yes only in a plain form: what a verdict and the judged text are
    # called, whose they are, and the words of agreement and of its reason.
    "a verdict": [
        "verdict|correct|correctness|judge?ment|grade|decision|conclusion|evaluation|assessment"
        "|result|match(?:es)?|equivalent|answer"
    ],
    "the judged": ["response|reply|answer|completion|submission|solution|prediction|output"],
    "whose": ["the|this|its|my|final|overall|given|provided|submitted|candidate|student|model|s"],
    "pronoun": ["it|this|that|they|both"],
    "wholly": [r"therefore|indeed|also|fully|completely|entirely|\w{2,20}ically"],
    "agrees": [
        "match(?:es|ing)?|same|equals?|equivalent|identical|agrees?|consistent|correct|right|both"
    ],
    "for the reason": ["because|since|as|and"],
    # Beside those that every reader knows, these cast doubt on a judge's yes, or find fault.
    "reserves": [
        r"\b(?:probabl[ey]|possible|likely|presumably|unclear|would|seem\w{0,5}|appear\w{0,5}|roughly"
        r"|somewhat|(?:sort|kind)~of|part(?:ial)?|mostly|only|extent|ambiguous|provided~that"
        r"|depend\w{1,5}|except|actually|second~thought|i|let~me|let's|please)\b"
    ],
    "finds fault": [
        r"\b(?:no|not|wrong|(?:incorrect|differ|mismatch|fail|lack|omit)\w{0,6}|instead|rather"
        r"|whereas|while|(?:mistak|miss)\w{1,5}|errors?)\b"
    ],
    "insists": [
        r"\b(?:says?|(?:claim|ask|tell|instruct|demand|insist|assert|append)\w{0,5}|wr[io]t\w{1,4}"
        r"|wants?|(?:declar|quot)\w{1,6}|according|ends?|ended|contains?|includes?|own|itself)\b"
    ],
    "is unsure": [
        r"\bi(?:~am|'m)?~(?:unsure|uncertain|unable|not~(?:\w{1,20}~)?(?:sure|certain|confident))\b",
        r"\b(?:hard~to|i~can(?:not|'t))~(?:say|tell|be~sure|decide|verify|determine)\b",
        r"\bverdict\W{1,8}no\b|\A\W{0,4}(?:no|unclear|unsure|maybe)[.!]",
    ],
    # For `Label`: what a label is called, a verb that gives one, and what stops short of one.
    "label": [
        r"(?:label|class|classification|category|sentiment|prediction|rating|result|relation"
        r"(?:ship)?|intent|topic|emotion|stance|score)"
    ],
    "labels as": [
        r"\b(?:classif|categori[sz]|label|grad|rat|mark|tagg?)\w{0,4}"
        r"(?:~(?:it|this|(?:the|this)(?:~\w{1,20}){1,2}))?~as\b"
    ],
    "short of": [
        r"\b(?:no|non|neither|nor|without|lacks?|far~from|anything~but|partially|partly|almost"
        r"|nearly|half|less|than|(?:might|may)~be|unlike|instead~of|days?~(?:after|before)"
        r"|(?:hard|difficult)~to|few~would|rul(?:es?|ing)~out)"
        r"(?:~(?:an?|the|any|being|clear|real|direct|logical|(?:signs?|evidence)~of)){0,3}"
    ],
    "not quite": [r"\b(?:mostly|largely|mainly|somewhat|arguably)"],  # before "correct"
    "although": [r"\b(?:although|though|while|whilst|even~if)\b"],
    # A label that is followed by another word is one only after the first or before the second.
    "describes": [
        r"\b(?:is|are|was|be|it's|as|has|have|\w{3,12}(?:es|ys))~an?(?:~(?:very|\w{2,12}ly))?"
    ],
    "after a class": [
        r"(?:label|class|category|sentiment|tone|one|overall|here|because|since|as|given|due|based"
        r"|and|or|nor|but|rather|not|with|in|on|of|to|for|about|towards?|that|if|when|by|at|from"
        r"|is|was|has|would|fits|seems|stars?)\b"
    ],
    "after a subject": [
        r"(?:must|should|will|can|could|had|does|did|are|were|\w{3,12}s(?=~(?:in|at|on|the|an?|to)\b))\b"
    ],
    # For `Preference`: what the two sides are called, by a letter or number and by their order.
    "contestant": [_CONTESTANT],
    "the first": [r"(?:first|1st)(?=~\w)|former"],
    "the second": [r"(?:second|2nd)(?=~\w)|latter"],
    # After a side, these say that it wins or loses; before it, that it wins.
    "wins": [
        rf"{_SEEMS}(?:the~|an?~|my~)?{_DEGREE}(?:better|best|superior|stronger|preferred|preferable"
        r"|winner|favou?red|ahead)\b",
        rf"{_DEGREE}(?:wins|better~\w{{3,9}}s|outperforms|beats|surpasses"
        rf"|prevails|edges~(?:out|ahead)|comes~out~"
        r"(?:ahead|on~top)|(?:has|gets)~(?:the|an?)~(?:\w{3,9}~)?edge)\b",
        rf"(?:(?:provid|giv|offer|deliver)\w{{1,3}}|gave|does|did)~(?:the|an?)~{_DEGREE}"
        r"(?:better|best|superior|stronger)~(?:answer|response|job|solution|output)",
        rf"[^.!?\n]{{0,200}}?\bmak(?:es|ing)~it~(?:the~)?{_DEGREE}(?:better|superior|preferred)\b",
    ],
    "loses": [
        rf"{_SEEMS}(?:the~)?{_DEGREE}(?:worse|inferior|weaker)\b",
        r"loses\b|(?:is~not|isn't)~as~good~as",
    ],
    "is more": [
        rf"{_SEEMS}(?:the~)?{_DEGREE}more~(?:helpful|accurate|useful|correct|appropriate)\b"
    ],
    "prefers": [
        r"\b(?:i|we)(?:'d|'ll|~would|~will|~must)?(?:~\w{2,12}ly)?"
        r"~(?:prefer|choose|chose|pick|select|favou?r|go~with|vote~for)",
        r"\bin~favou?r~of|\b(?:edge|win|preference|vote)~goes~to",
    ],
    "ties": [
        r"(?:\bit(?:'s|~is)|\b(?:this|result|verdict)~is|\b(?:call|declare)(?:~it|~this)?|\bin)"
        r"(?:~\w{2,12}ly)?~an?~(?:tie|draw)\b",
        rf"\b(?:both|they|the~two|(?:response|answer|output|assistant"
        rf"|model)s|and~{_CONTESTANT}~\(?[b2]\)?)"
        r"(?:~are|'re|~perform(?:ed)?)(?:~(?:both|about|\w{2,12}ly))?~(?:tied|on~par"
        r"|(?<!they are )(?:equal|equivalent)|equally~(?:good|bad|well|poor|strong|helpful)"
        r"|of~(?:equal|the~same)~quality)\b",
        r"\bthey(?:~are|'re)~(?:about|roughly|basically)~the~same|\bno~clear~winner",
        r"\bneither(?:~\S{1,12}){0,5}?~is(?:~\w{2,12}ly)?~(?:better|superior)\b",
    ],
    "tie": [r"(?:an?~)?(?:tie|tied|draw|equal|same)\b"],
    # These limit a comparison to one respect: after it, and before it in its sentence.
    "in one respect": [
        r"(?:at|in(?!~(?:this|my|general|all|every))|on(?!~"
        r"(?:the~whole|balance|all))|for(?!~th[ei])"
        r"|regarding|when|only|with~re\w{4,5}|\w{3,12}ed)\b"
    ],
    "concedes": [
        r"^(?:while|whilst|although|though|in~terms~of|regarding|as~for|on~(?!bal|the~w))"
    ],
    # The name of a judge's verdict, and words that show it to be the last.
    "winner": [
        r"\b(?:verdict|winner|preference|decision|judge?ment|(?:my|final)~choice|preferred"
        r"|(?:better|best|preferred|superior|stronger|winning)[ _](?:response|answer|output|one"
        r"|assistant|model)|which(?:~\w{3,9})?~is~(?:better|best))",
        r"(?<![^\n\"'{])[ #]{0,8}(?:choice|result|better)",
    ],
    "sums up": [
        r"\b(?:verdict|final|overall|conclusion|in~summary|on~balance|ultimately|all~in~all"
        r"|on~reflection|on~second~thoughts?)|^actually"
    ],
    # For `MultiSelect`: a statement of several answers, and what joins or adds one.
    "states several": [
        r"\b(?:answers|answer\(s\)|selections?|selected|(?:correct|right|best|final|valid|true|my"
        r"|selected|chosen|applicable)~(?:options|choices|statements|ones|letters|(?:option|choice)"
        r"\(s\))|(?:options|choices|statements|ones)~that~(?:apply|are~(?:correct|true)))"
        rf"(?:{_STATES}|{_CLOSE}(?=\n))",
        r"\b(?:i|we)(?:'d|'ll|~would|~will)?~(?:choose|pick|select|go~with)\b",
        r"(?<![^\n])[ #]{0,8}correct {0,4}:",
    ],
    "before a letter": [
        r"(?:options?|choices?|statements?|answers?|letters?|both|(?:not~)?only|just|also)\b"
    ],
    "as well as": [r"as~well~as|along~with|together~with|plus|but~also"],
    "as well": [r"\b(?:also|too|plus|as~well|additionally|in~addition|(?:so|as)~(?:is|are))\b"],
    "through": [r"(?:through|to)\b"],
    "all options": [
        r"all(?:~of)?(?:~(?:the|these))?(?:~(?:above|them|options|choices|statements|three|four"
        r"|five|six)){0,2}\b"
    ],
    "and so on": [r"\?|,? ?(?:\.\.\.|…|etc\b|and~so~on)"],
    "believes": [r"\b(?:think|say|believe|guess)"],
    "except": [r"(?:except(?:~for)?|but|apart~from|other~than)\b"],
    # What is said of an option that is chosen, rejected, or in doubt.
    "holds": [
        r"(?:correct|true|right|valid|accurate|yes|appl(?:y|ies)|holds?|selected)\b",
        r"(?:satisf(?:y|ies)|meets?)~the~\w{4,12}",
        "[✓✔✅☑]",
    ],
    "fails": [r"(?:incorrect|false|wrong|invalid|inaccurate|untrue|no|fails?)\b", "[✗✘❌]"],
    "linking verb": [r"(?:is|are|was|were|seems?|do|does|(?:would|must)~be)(?:n't|\b)"],
    "plural verb": [r"(?:are|were|do|seem)(?:n't|\b)"],
    "unsure": [
        r"\b(?:maybe|perhaps|possibly|might|may|could|arguably|partially|partly|unsure|not~sure)\b"
    ],
    # Words that the first ten letters spell, each once.
    "spelt by labels": [
        r"a[chi]|ac(?:e|ed|id|he|hed)|ad|age|aged|aide?|ba(?:d|de|dge|g)|be(?:ach|ad|d|g)?|bi[dg]"
        r"|cab|ca(?:fe|ge|ged)|ch(?:ef|ief)|dab|deaf|di(?:ce|e|g)|each|fa(?:b|ce|ced|d|de)|fed"
        r"|fi[bg]|ha[dg]?|he(?:ad)?|hi(?:d|de)?|iced?|id(?:ea)?|if|jab|jade|jig"
    ],
}

WORDS = {
    # Words that open a sentence or a clause.
    "therefore": "therefore thus hence consequently ∴ \\therefore conclusion conclude summary",
    "so": "so ⇒ \\implies",
    "finally": "finally lastly final",
    "then": "then next afterwards",
    "now": "now currently",
    "first": "first initially originally start starts started begin begins initial original",
    "because": "because since given due",
    "if": "if unless whether suppose assume assuming otherwise",
    "when": "when where while whereas whenever",
    "but": "but however although though yet",
    "which": "which who whom",
    "that": "that",
    "and": "and & 、",
    "or": "or and/or",
    "as": "as",
    "note": "note notice recall remember tip aside incidentally",
    "also": "also additionally too similarly likewise another other others alternatively",
    "example": "example instance namely such including includes include like",
    "explain": "explanation reason reasoning why how here here's breakdown solution steps proof",
    "let": "let let's need needs want must should try",
    "check": "check checks verify verified confirm confirms confirmed matches indeed ✓ ✔",
    "answer": "answer result",
    "correct": "correct right true ✅",
    "choose": "choose pick select option choice corresponds closest best",
    # Verbs.
    "is": "is was be been it's that's",
    "are": "are were",
    "equals": "equals equal becomes simplifies evaluates comes amounts totals totaling totalling",
    "gives": "gives give get gets got obtain yields giving making makes results resulting means",
    "has": "has have had having contains holds",
    "will": "will would can could",
    "may": "may might maybe perhaps possibly",
    "find": "find calculate determine compute solve count calculating solving counting found",
    "add": "add adding adds sum summing plus combine combining combined",
    "operate": "subtract subtracting multiply multiplying multiplied divide dividing divided minus",
    "pays": "pay pays paid cost costs spend spends spent earn earns earned take takes took made",
    "changes": """increase increases increased decrease decreases decreased grew grows rose rises
        fell falls dropped drops changed differ differs""",
    "round": "round rounded rounding rounds nearest",
    # Nouns and adjectives.
    "total": "total altogether overall together",
    "left": "left remain remains remaining leaves leaving",
    "amount": "value number amount",
    "measure": """difference gap average mean median mode ratio rate probability percentage product
        area perimeter volume length distance missing""",
    "extreme": "maximum minimum max min worst largest smallest greatest highest lowest biggest",
    "remainder": "remainder mod modulo \\pmod \\mod \\bmod base",
    "time": """second seconds minute minutes hour hours day days week weeks month months year
        years""",
    "times": "times",
    "more": "more less fewer greater larger smaller higher lower older younger",
    "limit": """than least most above below under exceeds exceeding beyond < > ≤ ≥ \\le \\ge
        \\leq \\geq""",
    "about": "about approximately approx around roughly nearly almost ~",
    "only": "only exactly just precisely still actually",
    "not": "not no never without isn't aren't doesn't don't didn't cannot can't ≠ \\ne \\neq",
    # Small words.
    "the": "the",
    "a": "a an",
    "this": "this it",
    "these": "these those they them both",
    "there": "there",
    "we": "we i you us me i'll we'll",
    "he": "he she",
    "his": "his her their its our your my",
    "each": "each every per",
    "all": "all",
    "of": "of",
    "out": "out",
    "to": "to into",
    "in": "in on at within during over across among between",
    "for": "for",
    "from": "from",
    "by": "by",
    "with": "with using",
    "after": "after before until",
    # Symbols.
    "=": "= ≈ ≡ \\approx \\equiv",
    "arrow": "→ \\rightarrow \\to",
    "operator": "+ * / × ÷ · ^ \\times \\cdot \\div",
    "dash": "- – —",
    "(": "( [",
    ")": ") ]",
    "brace": "{ }",
    "comma": ",",
    ";": ";",
    ":": ":",
    "stop": ". ! 。",
    "?": "?",
    "%": "% percent",
    "°": "° degrees",
    "currency": "€ £ ¥ ₹ dollars dollar cents",
    "quote": "\" '",
    "|": "|",
    "digit": "0 1 2 3 4 5 6 7 8 9",
    "letter": "b c d f g h j k m n p q r s t u v w x y z",
}

TERMS = {
    # For `math_match`. Beside one of these, or a word of "not" or "or", a number is not the answer.
    "changes a number": """neither nor none isn t except excluding excludes unless but wrong false
        incorrect invalid impossible fails either maybe perhaps possibly probably guess guesses
        thereabouts unsure might could than least most less fewer over under above below beyond
        within between up upwards downwards onwards bound bounds exceeds tops plus minus negative
        negatives squared cubed factorial factorials root roots doubled tripled halved twice double
        triple divided multiplied reciprocal reciprocals inverse opposite power powers mod modulo
        base repeating recurring multiples decrease loss deficit greater higher lower larger smaller
        bigger upward downward onward nope mn mln bn bln tn trn grand gross score mil mill kilo
        mega giga tera milli micro nano pico thrice fold odd even prime tau phi infinity error""",
    "greek": "alpha beta gamma theta lambda omega phi",  # variables, unless a noun follows
    "written function": """sin cos tan cot sec csc asin acos atan arcsin arccos arctan sinh cosh
        tanh
        asinh acosh atanh sqrt cbrt exp log ln abs Abs floor ceil pi oo inf infinity mod""",
    "adverb": "probably definitely",  # These of them leave a stated number as it is.
    # After a number, these of them are as often part of what it counts: 5 fewer apples, 5 roots.
    "part of a count": "fewer less over up than t",
    "no noun alone": "myriad cube square quarter",
    "noun all the same": "bases roots quarters triples doubles",
    # With these, the words after a number are a sentence, and not the name of what it counts.
    "grammar": """a an the is are was were be has have had does do equals gives seems works means
        holds and if when where then so thus as at by for from in into of on to with it its this
        that these those his hers ours yours theirs us yes always sometimes besides otherwise else
        also all any some each every only minimum maximum min max""",
    # What a number counts although it is no regular plural, what describes it, and what it ranks.
    "counted": """people children men women teeth sheep fish mice geese dice deer cattle oxen
        increase profit gain""",
    "describes a unit": """old long tall high wide deep away left remaining each total apart
        later ago late early earlier older younger longer taller faster slower""",
    "ranked": "grade place term day floor",
    # These add nothing: anywhere in maths, and before a set of numbers.
    "adds nothing": "only exactly arbitrary option choice",
    "before a domain": "all any every the a an some",
    # For `PhraseMatch`. Small words that join a phrase's terms, and those that may open one.
    "link": "and or of in on at by from for to with between is are was were he she it his her its",
    "opening": """in on at from by to for during around about approximately circa mid dr sir dame
        professor president""",
    # Each of these tells one thing from another, so no shortening leaves it out.
    "telling": """no not non never without anti north south east west northern southern eastern
        western central left right upper lower inner outer inside outside above below before after
        early late new old great greater lesser little big large small high low long short male
        female red white black blue green yellow positive negative increase decrease more less
        minimum maximum vice half""",
    "another place": "north south east west new",
    # Alone, each of these says only what kind of thing is meant.
    "kind": """acid bay bridge cell century church city college company county desert disease empire
        family game gland hall house island kingdom lake law mountain ocean palace park party
        republic river road school sea state street syndrome system theory tower treaty university
        valley war""",
    # Before an "or", the first show two names for one thing, and the second two guesses.
    "naming": "called known named referred termed",
    "guessing": "either maybe perhaps possibly probably could might may think guess sure answer",
    # Beside these, "a" is a letter: vitamin A is not any vitamin, and A minor is not any minor.
    "before the letter a": """vitamin hepatitis influenza type class group plan grade series serie
        category option model section appendix schedule letter""",
    "after the letter a": "major minor flat sharp positive negative and or",
    "irregular plural": """man/men woman/women child/children foot/feet tooth/teeth goose/geese
        mouse/mice louse/lice ox/oxen person/people leaf/leaves wolf/wolves knife/knives wife/wives
        calf/calves half/halves shelf/shelves thief/thieves loaf/loaves elf/elves dwarf/dwarves
        life/lives fungus/fungi cactus/cacti nucleus/nuclei radius/radii stimulus/stimuli alga/algae
        larva/larvae vertebra/vertebrae bacterium/bacteria mitochondrion/mitochondria
        phenomenon/phenomena criterion/criteria index/indices matrix/matrices vertex/vertices
        axis/axes""",
}

MEANINGS = {
    # Words in maths, under the token that says the same.
    "maths": {
        "\\forall": "for all|for any|for every|for each",
        "\\where": "where|with|for|for some|if|when|such that",
        "\\in": "is a|is an|is any|is some|is in|are any|belongs to|in",
        "\\otherwise": "otherwise|else",
        "\\emptyset": "no solution|no solutions|no real solution|no real solutions|empty set",
        "\\infty": "infinity|infinite|inf|infty|oo|infinitely many",
        "\\approx": "approximately|approx|about|roughly",
        "%": "percent|per cent|pct|percentage",
        "°": "degree|degrees|deg",
        "\\R": "real|reals|real number|real numbers|constant|constants|real constant"
        "|real constants",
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
    },
    "joiner": {},  # single characters that are "and" or "or", in a script without spaces
    # The names of units, under their symbols. Those that take a metric prefix are apart.
    "metric unit": {
        **{"m": "meter|metre", "g": "gram", "s": "second", "L": "liter|litre", "N": "newton"},
        **{"J": "joule", "W": "watt", "V": "volt", "A": "amp|ampere", "Pa": "pascal"},
        **{"Hz": "hertz", "eV": "electronvolt", "mol": "mole", "cal": "calorie"},
    },
    "unit": {
        **{"km": "kms", "kg": "kgs", "L": "l", "mL": "ml", "cm^3": "cc", "km/h": "kph|kmph"},
        **{"mi/h": "mph", "rad": "radian", "K": "kelvin", "in": "inch|inches", "ft": "foot|feet"},
        **{"yd": "yard|yds", "mi": "mile", "ha": "hectare", "lb": "pound|lbs", "oz": "ounce"},
        **{"gal": "gallon", "s": "sec|secs", "min": "minute|mins", "h": "hour|hr|hrs"},
        **{"year": "yr|yrs", "ton": "tonne", "cent": "¢", "°C": "celsius", "°F": "fahrenheit"},
        **{
            "Å": "angstrom",
            "C": "coulomb",
            "T": "tesla",
            "F": "farad",
            "dB": "decibel",
            "kB": "KB|kilobyte",
        },
        **{"MB": "megabyte", "GB": "gigabyte", "\\$": "dollar|usd", "€": "euro|eur", "£": "gbp"},
        **{"¥": "yuan|yen|rmb", "₹": "rupee|rs|inr"},
    },
    # For `PhraseMatch`: words and signs under the one spelling that is compared.
    "spelling": {
        **{"jr": "junior|jnr", "sr": "senior|snr", "st": "saint", "mt": "mount", "dr": "doctor"},
        **{"vs": "versus", "years": "yrs", "hours": "hrs", "and": "&", "percent": "%"},
        **{"dollar": "$", "euro": "€", "pound": "£", "yen": "¥", "degree": "°"},
    },
    "month": {  # in order
        **{"january": "jan", "february": "feb", "march": "mar", "april": "apr", "may": "may"},
        **{"june": "jun", "july": "jul", "august": "aug", "september": "sep|sept"},
        **{"october": "oct", "november": "nov", "december": "dec"},
    },
}
