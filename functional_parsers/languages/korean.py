"""Korean."""

_CLOSE = r"""[ \t"'\])]{0,12}"""

PHRASES = {
    "states": [rf"(?:정답|답변|답){_CLOSE}(?:은,?|:)"],
    "follows": ["[이가] 정답"],
    "refuses": ["알 수 없|모르겠"],
    "checks": ["검산"],
    "reasons": [",? {0,4}(?:입니다|이다)"],
    "after a label": ["입니다"],
    "yes": ["예", "네"],
    "no": ["아니요", "아니오"],
    "scale": ["만"],
}

WORDS = {
    "therefore": "따라서 그러므로",
    "so": "그래서 즉",
    "first": "먼저 처음",
    "because": "왜냐하면",
    "if": "만약",
    "but": "하지만 그러나",
    "or": "또는",
    "answer": "정답",
    "is": "은 는",
    "total": "총 모두 합계",
    "left": "남은",
    "of": "의",
    "currency": "원",
}

NUMBERS = {"만": 10**4}
