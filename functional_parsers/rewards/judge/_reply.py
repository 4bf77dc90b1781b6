"""The part of a completion that a judge may see."""

from typing import Any

from attrs import asdict

from ...core._kinds import AnyStep, all_steps, described
from ...turns._split import SplitThink
from ...turns._strip import StripThink
from ...turns._text import reply_text
from .._reward import Reward


def reply_of(rules: Reward, completion: Any) -> str | None:
    """The reply as the rules would see it: without reasoning, and `None` if they refuse it."""
    steps = list(all_steps(rules.pipeline))
    if rules.read and isinstance(text := rules.read(completion), str | None):
        completion, steps = text, list(all_steps(rules.extractor))
    if any(_stages(step) == ("completion",) * 2 and step(completion) is None for step in steps):
        return None
    strips = [strip for strip in map(_as_strip, steps) if strip]
    if not any(getattr(strip, "leading", False) for strip in strips):
        strips.append(StripThink(dialect="auto"))
    # Each gives what follows its own markers, so the shortest follows them all.
    text = reply_text(completion)
    replies = [strip(text) for strip in strips]
    return None if None in replies else min(replies, key=len)


def _stages(step: AnyStep) -> tuple[str | None, str | None]:
    return described(step)._takes, described(step)._gives


def _as_strip(step: AnyStep) -> AnyStep | None:
    if isinstance(step, SplitThink):
        return StripThink(**_options(step))
    if isinstance(step, StripThink):
        return StripThink(**_options(step, keep_unfinished=False))
    return step if _stages(step) == ("text", "reply") else None


def _options(step: Any, **changes: Any) -> dict[str, Any]:
    return asdict(step, recurse=False, filter=lambda option, _: option.init) | changes
