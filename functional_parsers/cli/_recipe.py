"""The grader that --extract, --match and --with name."""

import os
import sys
from collections.abc import Mapping
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from ..core._record import Record
from ..matchers._matcher import Matcher
from ..rewards._functions import Signature, is_a_rubric
from ..rewards._protocol import Grader
from ..rewards._reward import Reward
from ..runs._grader import SampleGrader
from ..runs._mistake import Mistake
from ..runs._recipe import MATCHERS
from ..stored._load import load
from ._terminal import decoded


class NamedGrader(SampleGrader):
    """Another process builds it anew from the same words, since --with's steps don't pickle."""

    def __init__(
        self, extract: str, match: str, modules: tuple[str, ...], keep_unfinished: bool
    ) -> None:
        self._words, self.match = (extract, match, modules, keep_unfinished), match
        names = {name: value for module in modules for name, value in _names_in(module).items()}
        step = _loaded(_text_of(extract), names, "The extractor")
        known = ", ".join(MATCHERS)
        text = MATCHERS.get(match.strip(), match)
        matcher = _loaded(text, names, f"--match ({known}, or a matcher)")
        if isinstance(step, Matcher) or not (callable(step) or is_a_rubric(step)):
            raise Mistake(
                f"{step!r} is not an extractor. Name one such as boxed, and a matcher with --match."
            )
        is_a_step = isinstance(matcher, Record | type) and not isinstance(matcher, Matcher)
        if is_a_step or not callable(matcher):
            raise Mistake(f"--match takes {known} or a matcher, but got {matcher!r}.")
        try:
            if (is_whole := is_a_rubric(step) or isinstance(step, Grader)) and match != "exact":
                raise Mistake(f"{extract} is a reward, which has its own matcher. Drop --match.")
            is_whole = is_whole or (match == "exact" and len(Signature.of(step).required) > 1)
            if is_whole and keep_unfinished:
                raise Mistake(
                    f"{extract} is a reward. Drop --keep-unfinished, and write "
                    "Reward(…, keep_unfinished=True) in it."
                )
            self.is_whole = is_whole
            super().__init__(
                step if is_whole else Reward(step, matcher, keep_unfinished=keep_unfinished)
            )
        except (ImportError, TypeError) as error:
            raise Mistake(error) from None

    def __reduce__(self) -> tuple[Any, ...]:
        return NamedGrader, self._words


def _text_of(extract: str) -> str:
    return decoded(Path(extract).read_bytes(), extract) if os.path.isfile(extract) else extract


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
        return names[text] if is_a_rubric(names.get(text)) else load(text, names)
    except (TypeError, ValueError) as error:
        message = str(error).partition(" Pass your own steps")
        hint = " Your own steps come from --with FILE.py." if message[1] else ""
        raise Mistake(f"{option}: {message[0]}{hint}") from None
