"""What has moved or changed since a release stored it. Add a row in the commit that changes it.

A stored name is looked up by itself, whatever module it was in, so a move needs no row. A public
name of `hosts`, `runs` or `testing` is written with that prefix, as in `"runs.Summary"`.
"""

from typing import Any

# Options that a record no longer has. What was stored opens without.
DROPPED_OPTIONS: dict[str, tuple[str, ...]] = {"MathMatch": ("timeout", "memory_mb")}

# Records whose stored arguments may no longer be accepted, and what in `_stand_ins.py` builds them.
UPGRADED = {"MathMatch": "math_match", "Reward": "reward"}

# Fields that a result or a facade has gained, with their values in a pickle that lacks them.
ADDED_FIELDS: dict[str, dict[str, Any]] = {
    "NoAnswer": {"span": None, "feedback": ""},
    "Trace": {"confidence": None, "candidates": ()},
    "runs.Summary": {"parts": {}},
    "testing.Report": {"families": ()},
}

# Names that are gone, and what in `_stand_ins.py` takes the place of each.
REPLACED = {
    "StripEveryDialect": "strip_every_dialect",
    "empty_reasoning": "pass_through",
    "SplitOff": "AnnotatedText",
    "Tidied": "AnnotatedText",
    "Stripped": "PlainText",
    "_CutText": "PlainText",
    "_CutMessages": "PlainList",
}

# Private names that pickles hold, by the folder that defines them. To rename one is to replace it.
PRIVATE_NAMES = {
    "core": "FrozenDict FrozenList FrozenSet",
    "facades": "AfterThink XmlAnswer _format_reward unchanged",
    "matchers": "TokenF1",
    "rewards": "on_turn",
    "runs": "Change Example Fields Length Outcome Reason Sample Sign",
    "stored": "blank find rebuild",
}

# The modules that the pickles of 0.1.0 to 0.3.0 name, by folder. Later pickles name none.
OLD_MODULES = {
    "core": "_combinators _explain _found _frozen _pipeline _record _step _trace",
    "extractors": "_after _boxed _code _grid _into _items _json _key _literal _pattern _tag",
    "extractors.field": "_field",
    "extractors.labels": "_label _multi_select _preference",
    "extractors.prose": "_choice _expression _final_answer _judge_score _number _verdict",
    "extractors.tool_calls": "_step",
    "facades": """
        _handlers _judge_rubric _math_rubric _parser _quirks _rubric _rubric_group _score
        _think_parsers _xml_parser _xml_quirks""",
    "formats": "_format _kinds _tags",
    "hosts": "_inspect _lm_eval _trl _verifiers _verl",
    "messages": "_cut_off _select _text",
    "rewards": """
        _composed _exact _f1 _fields _formats _judged _matcher _number _phrase _reading _reward
        _route _set""",
    "rewards.math": "_match",
    "runs": "_audit _calls _diff _grader _references _summary",
    "runs.files": "_fields _sample",
    "testing": """
        _answers _check _differences _exploits _laws _replies _report _strategies _styles""",
    "think": "_dialects _every _split _stream _strip",
}
