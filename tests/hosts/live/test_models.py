"""A real model, and the other engine for grammars."""

import json
from random import Random

import pytest

import functional_parsers as fp

from ...cli.shell import run
from ...formats.engines import engine, sample
from ...formats.test_laws import SEEDS, case


@pytest.mark.parametrize("seed", SEEDS)
def test_xgrammar_allows_what_is_written_and_no_damaged_reply_that_is_unpaid(seed):
    import xgrammar
    from xgrammar.testing import _is_grammar_accept_string as allows

    format, written, pieces = case(seed)
    grammar, random = xgrammar.Grammar.from_ebnf(format.grammar), Random(seed)
    drawn = filter(None, (sample(engine(format), pieces, random) for _ in range(3)))
    for text in [*(text for _, text in written), *drawn]:
        assert allows(grammar, text), text
        at = random.randrange(len(text))
        damaged = text[:at] + random.choice(pieces) + text[at:]
        assert format.reward()(damaged) == 1 or not allows(grammar, damaged), damaged


def test_every_reply_that_a_model_ends_under_the_grammar_is_paid():
    from examples.models import constrained

    ended = [text for text, has_ended in constrained.sampled(4, constrained=True) if has_ended]
    assert ended and all(map(constrained.reply.reward(), ended))


def test_our_rewards_equal_those_that_trl_logged(tmp_path):
    from examples.models import grpo

    history = grpo.train(str(tmp_path), steps=2)
    assert "rewards/weighted_accuracy_format/format/mean" in history[0]
    files = sorted(tmp_path.glob("completions/*.parquet"))
    rows = list(fp.runs.grades(files, grpo.reward))
    assert len(rows) == 32 and len({row["score"] for row in rows}) > 1
    assert [row["score"] for row in rows] == pytest.approx(
        [row[grpo.reward.__name__] for row in rows]
    )
    given = "--with", grpo.__file__, "--reward", "reward", "--logged", grpo.reward.__name__
    signs = json.loads(run("audit", *files, *given, "--json").out)["signs"]
    assert signs["disagrees_with_logged"]["count"] == 0
