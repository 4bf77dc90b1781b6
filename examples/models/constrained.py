"""A small model writes a format from its instruction alone, and then under its grammar.

It needs transformers, torch and llguidance, and the model on disk:

    hf download HuggingFaceTB/SmolLM2-135M-Instruct
    python examples/models/constrained.py [SAMPLES]
"""

import os
import sys

os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_TELEMETRY="1")

import llguidance
import llguidance.hf
import llguidance.torch
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

import functional_parsers as fp

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
MAX_TOKENS = 200
reply = fp.Format("Working: {working}\nAnswer: {answer}", answer=int)


class Constraint:
    """A processor of logits, which leaves only the tokens that the grammar allows."""

    def __init__(self, tokenizer, rows):
        vocabulary = llguidance.hf.from_tokenizer(tokenizer)
        grammar = llguidance.grammar_from("gbnf", reply.grammar)
        self.matchers = [llguidance.LLMatcher(vocabulary, grammar) for _ in range(rows)]
        self.mask = llguidance.torch.allocate_token_bitmask(rows, vocabulary.vocab_size)
        self.has_begun = False

    def __call__(self, tokens, logits):
        for row, matcher in enumerate(self.matchers):
            if self.has_begun and not matcher.is_stopped():
                matcher.consume_token(int(tokens[row, -1]))
            llguidance.torch.fill_next_token_bitmask(matcher, self.mask, row)
        self.has_begun = True
        bits = self.mask[:, :, None] >> torch.arange(32) & 1
        return logits.masked_fill(bits.flatten(1)[:, : logits.shape[1]] == 0, -torch.inf)


def sampled(count, constrained):
    """Each reply, and whether it ended before the token limit."""
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(MODEL, padding_side="left")
    questions = (f"What is {3 + n % 10} + {4 + n // 10}?" for n in range(count))
    chats = [[{"role": "user", "content": f"{one}\n\n{reply.instruction}"}] for one in questions]
    prompts = tokenizer.apply_chat_template(
        chats, add_generation_prompt=True, padding=True, return_tensors="pt", return_dict=True
    )
    written = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.float32).generate(
        **prompts,
        do_sample=True,
        max_new_tokens=MAX_TOKENS,
        logits_processor=[Constraint(tokenizer, count)] if constrained else [],
    )[:, prompts["input_ids"].shape[1] :]
    texts = tokenizer.batch_decode(written, skip_special_tokens=True)
    return [(text, tokenizer.eos_token_id in row) for text, row in zip(texts, written, strict=True)]


if __name__ == "__main__":
    samples = int(sys.argv[1]) if sys.argv[1:] else 50
    for name, constrained in (("the instruction alone", False), ("the grammar too", True)):
        replies = sampled(samples, constrained)
        paid, cut = sum(reply.reward()(text) for text, _ in replies), sum(not e for _, e in replies)
        print(f"With {name}, {paid:.0f} of {samples} are paid; {cut} reached the token limit.")
