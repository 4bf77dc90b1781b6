"""Japanese."""

_CLOSE = r"""[ \t"'\])]{0,12}"""

PHRASES = {
    "states": [rf"(?:答え|正解|解答|回答){_CLOSE}(?:は,?|:)"],
    "follows": ["が(?:正解|答え)"],
    "follows a label": ["が正し"],
    "refuses": ["わかりません|分かりません|判断できません"],
    "checks": ["検算"],
    "reasons": [",? {0,4}(?:です|である|となります)"],
    "after a label": ["です"],
    "yes": ["はい"],
    "no": ["いいえ"],
    "true": ["正しい"],
    "false": ["正しくない"],
}

WORDS = {
    "therefore": "したがって よって ゆえに 従って",
    "so": "つまり",
    "then": "次に",
    "first": "まず 最初",
    "because": "なぜなら",
    "if": "もし",
    "but": "しかし",
    "or": "または か",
    "answer": "答え",
    "is": "は",
    "total": "合計 全部で",
    "left": "残り",
    "of": "の",
    "currency": "円",
}
