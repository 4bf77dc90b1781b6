"""llguidance at work on a grammar, a byte at a time."""

import llguidance

END = 256


class Bytes:
    eos_token_id, bos_token_id = END, None
    tokens = (*(bytes([byte]) for byte in range(END)), b"\xff<end>")
    special_token_ids = (END,)

    def __call__(self, text):
        return list(text if isinstance(text, bytes) else text.encode())


TOKENIZER = llguidance.LLTokenizer(llguidance.TokenizerWrapper(Bytes()))


def engine(format):
    grammar = llguidance.grammar_from("gbnf", format.grammar)
    matcher = llguidance.LLMatcher(TOKENIZER, grammar, log_level=0)
    assert not matcher.is_error(), matcher.get_error()
    return matcher


def allows(matcher, text):
    matcher = matcher.deep_copy()
    return matcher.consume_tokens(list(text.encode())) and matcher.is_accepting()


def sample(matcher, pieces, random):
    """A policy that writes as much of some tempting pieces as it may. `None` if it never ends."""
    matcher, written = matcher.deep_copy(), []
    for _ in range(300):
        if matcher.is_stopped() or (matcher.is_accepting() and random.random() < 0.3):
            assert not matcher.is_error(), matcher.get_error()
            return bytes(written).decode()
        piece = list(random.choice(pieces).encode())
        if not (piece := piece[: matcher.validate_tokens(piece)]):
            mask = matcher.compute_bitmask()
            allowed = [byte for byte in range(END) if mask[byte // 8] >> byte % 8 & 1]
            piece = [random.choice(allowed)] if allowed else []
        matcher.consume_tokens(piece)
        written += piece
    return None
