"""A sample to its outcome, by the extractor and matcher that the command line named."""

import os
import sys
from collections.abc import Mapping
from functools import lru_cache
from importlib.machinery import SourceFileLoader
from itertools import dropwhile
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ..core._combinators import all_steps
from ..core._explain import reason_for_none
from ..core._pipeline import AnyStep, direct, pipe
from ..core._record import Record
from ..extractors._json import JsonValue
from ..extractors.prose._choice import Choice, choice
from ..load import load
from ..messages._text import reply_text
from ..rewards._exact import exact_match
from ..rewards._matcher import Matcher
from ..rewards._number import number_match
from ..rewards._reward import Reward
from ..rewards.math._match import MathMatch, math_match, require_math_verify
from ..runs._mistake import Mistake
from ..runs.files._values import as_json
from ._references import bare_reference, label_of, option_texts

MATCHERS = {"exact": exact_match, "number": number_match, "math": math_match}
STATUSES = ("correct", "wrong", "no_answer", "failed", "ungraded")
# The status, the answer as JSON can hold it, the reason, and whether there was a reference.
Outcome = tuple[str, Any, str | None, bool]


class Recipe(NamedTuple):
    """All that another process needs to build the same grader."""

    extract: str
    match: str
    modules: tuple[str, ...] = ()


def _text_of(extract: str) -> str:
    if os.path.isfile(extract):
        data = Path(extract).read_bytes()
        return data.decode(
            "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8", "replace"
        )
    return extract


def _names_in(module: str) -> dict[str, Any]:
    sys.path.insert(0, str(Path(module).resolve().parent))
    try:
        loader = SourceFileLoader(f"_with_{Path(module).stem}", module)
        # It stays in sys.modules, where its classes' annotations are looked up.
        loaded = sys.modules[loader.name] = ModuleType(loader.name)
        loaded.__file__ = module
        loader.exec_module(loaded)
        return vars(loaded)
    except (Exception, SystemExit) as error:
        raise Mistake(
            f"--with {module} could not be run: {type(error).__name__}: {error}"
        ) from None


def _loaded(text: str, names: Mapping[str, Any], option: str) -> Any:
    try:
        return load(text, names)
    except (TypeError, ValueError) as error:
        message = str(error).partition(" Pass your own steps")
        hint = " Your own steps come from --with FILE.py." if message[1] else ""
        raise Mistake(f"{option}: {message[0]}{hint}") from None


def _check_extras(reward: Reward) -> None:
    """A missing extra must show at the start, and not in mid-run."""
    try:
        if isinstance(reward.matcher, MathMatch):
            require_math_verify("--match math")
        for step in all_steps(reward.extractor):
            if isinstance(step, JsonValue):
                step("")
    except ImportError as error:
        raise Mistake(error) from None


class Grader:
    def __init__(self, recipe: Recipe) -> None:
        names = {
            name: value for module in recipe.modules for name, value in _names_in(module).items()
        }
        step = _loaded(_text_of(recipe.extract), names, "The extractor")
        matcher = _loaded(
            recipe.match, {**names, **MATCHERS}, f"--match ({', '.join(MATCHERS)}, or a matcher)"
        )
        if isinstance(step, Matcher | Reward) or not callable(step):
            raise Mistake(
                f"{step!r} is not an extractor. Name one such as boxed, and a matcher with --match."
            )
        if isinstance(matcher, Record | type) and not isinstance(matcher, Matcher):
            raise Mistake(f"--match takes {', '.join(MATCHERS)} or a matcher, but got {matcher!r}.")
        self.reward = Reward(step, matcher)
        _check_extras(self.reward)
        # A string passes through these two unchanged, and most files hold strings.
        steps = dropwhile(reply_text.steps.__contains__, self.reward._answer_of.steps)
        self._answer_in_text = direct(pipe(*steps))
        self._chooses = any(isinstance(inner, Choice) for inner in all_steps(step))
        self._takes_options = choice in all_steps(step)
        self._with_options = lru_cache(256)(
            lambda options: Reward(_replaced(step, choice, Choice(options)), matcher)
        )

    def reward_for(self, options: Any) -> Reward:
        """The reward for a row. Where the extractor holds `choice`, that gets the row's options."""
        texts = option_texts(options) if self._takes_options else ()
        return self._with_options(texts) if texts else self.reward

    def outcomes(self, samples: list[Any]) -> list[Outcome]:
        return [self._outcome(sample[0], sample[1], sample[2]) for sample in samples]

    def _outcome(self, completion: Any, reference: Any, options: Any) -> Outcome:
        graded = reference is not None and reference != "" and reference == reference != []
        try:
            reward = self.reward if options is None else self.reward_for(options)
            is_plain = type(completion) is str and reward is self.reward
            answer = (self._answer_in_text if is_plain else reward._answer_of)(completion)
            if answer is None:
                return "no_answer", None, reason_for_none(reward._answer_of, completion), graded
            written = answer if type(answer) is str else as_json(answer)
            if not graded:
                return "ungraded", written, None, False
            if self._chooses:
                reference = label_of(reference, option_texts(options))
            elif type(reference) is str and not reference.isalnum() and answer != reference:
                reference = bare_reference(reference)
            if type(answer) is type(reference) is str and reward.matcher is exact_match:
                return "correct" if answer == reference else "wrong", answer, None, True
            status, reason = reward._judge(answer, reference)
            return status, written, reason, True
        except Exception as error:  # A user's own step, on a reply that it didn't foresee.
            return "failed", None, f"{type(error).__name__}: {error}", graded


def _replaced(step: Any, old: AnyStep, new: AnyStep) -> Any:
    if not isinstance(step, Record) or old not in all_steps(step):  # type: ignore[arg-type]
        return step
    if step == old:
        return new
    args, kwargs = step._arguments()
    return step._maker()(
        *(_replaced(arg, old, new) for arg in args),
        **{k: _replaced(v, old, new) for k, v in kwargs.items()},
    )
