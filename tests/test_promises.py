"""The public names, what users have stored, and the order of the layers."""

import ast
import inspect
import pickle
from collections.abc import Mapping
from importlib.util import resolve_name
from pathlib import Path

import pytest

import functional_parsers as fp
from functional_parsers import testing
from functional_parsers.core._record import spell

from .steps import NAMES, RECORDS

HERE, PACKAGE = Path(__file__).parent, Path(fp.__file__).parent
LAYERS = """core languages text messages think extractors rewards formats load facades hosts testing
runs cli __main__""".split()
PUBLIC = {
    f"{prefix}{name}": getattr(module, name)
    for prefix, module in [
        ("", fp),
        ("hosts.", fp.hosts),
        ("runs.", fp.runs),
        ("testing.", testing),
    ]
    for name in module.__all__
}


class Spelled:
    def __init__(self, value):
        self.text = "{}" if isinstance(value, Mapping) else spell(value)

    def __repr__(self):
        return self.text


def signature(function):
    parameters = [
        p.replace(
            annotation=p.empty, default=p.default if p.default is p.empty else Spelled(p.default)
        )
        for p in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(parameters))


def public_lines():
    for name, value in sorted(PUBLIC.items()):
        is_called = inspect.isfunction(value) or inspect.isclass(value)
        yield name + (signature(value) if is_called else "")
        members = inspect.getmembers(value) if inspect.isclass(value) else []
        for member, held in members:
            if not member.startswith("_") and not hasattr(Exception, member):
                yield f"{name}.{member}" + (signature(held) if inspect.isfunction(held) else "")


def test_the_public_names_and_signatures_are_those_promised():
    assert list(public_lines()) == (HERE / "public_names.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize("name", sorted(PUBLIC.keys() - {"hosts", "testing.LAWS"}))
def test_every_public_name_has_an_example(name):
    assert ">>> " in inspect.getdoc(PUBLIC[name])


@pytest.mark.parametrize("path", sorted((HERE / "stored").glob("*.pickle")), ids=lambda p: p.name)
def test_what_a_release_stored_still_opens(path):
    records, rubric = pickle.loads(path.read_bytes())
    lines = path.with_suffix(".txt").read_text("utf-8").splitlines()
    assert records == [fp.load(line, NAMES) for line in lines]
    assert all(record in RECORDS for record in records)
    assert rubric.score(r"<think>a</think><answer>\boxed{1}</answer>", "1").reward == pytest.approx(
        4
    )


def test_the_results_that_a_release_pickled_still_open():
    trace, found, nothing, *of_a_run = pickle.loads((HERE / "stored/0.2.0.results").read_bytes())
    summary, diff, audit = of_a_run
    assert (trace.value, trace.steps[-1].rule, trace.span) == ("1", "a box", (7, 8))
    assert (found, nothing) == (fp.Found("a", (0, 1)), fp.NoAnswer("no"))
    assert (summary.accuracy, diff.difference, audit.summary.rows) == (0.5, 0, 4)
    assert all("50.0%" in repr(result) for result in of_a_run)


def test_the_examples_rubrics_and_reports_that_a_release_pickled_still_open():
    stored = pickle.loads((HERE / "stored/0.2.0.others").read_bytes())
    (example,) = stored["audit"].signs["several_answers"].examples
    assert (example.sample.completion, example.outcome.answer) == ("<a>3</a> <a>4</a>", "4")
    assert (len(stored["diff"].changes), stored["diff"].difference) == (1, 0.5)
    assert (stored["judge"].judge_model, stored["undecided"].reason) == ("small", "no reference")
    assert set(stored["laws"]) <= set(testing.LAWS)
    assert stored["planted"] == testing.Planted("#### 4", 4)
    assert "takes_last_of_two" in [failure.law for failure in stored["report"].failures]
    assert stored["difference"] == testing.Difference("a", "'A'", "'a'")
    assert all(map(repr, stored.values()))


def test_the_results_with_parts_that_a_release_pickled_still_open():
    stored = pickle.loads((HERE / "stored/0.3.0.results").read_bytes())
    assert "'four'" in stored["trace"].reason and stored["nothing"].span == (0, 1)
    assert (stored["grade"].score, stored["grade"].parts["format"].score) == (1.5, 1)
    assert dict(stored["summary"].parts) == {"accuracy": 0.5, "format": 0.5}
    assert (stored["diff"].difference, len(stored["diff"].changes)) == (0.5, 1)
    assert stored["audit"].signs["several_answers"].examples[0].outcome.answer == "4"
    assert "digits" in stored["report"].families
    assert all(map(repr, stored.values()))


@pytest.mark.parametrize("kind", ["jsonl", "csv", "parquet"])
def test_the_scores_that_a_release_wrote_still_open(kind):
    summary = fp.runs.score(HERE / f"stored/0.3.0.{kind}", fp.After("####"))
    assert (summary.rows, summary.correct, summary.warnings) == (4, 3, ())


def imports_of(path):
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield resolve_name("." * node.level + (node.module or ""), package)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_a_layer_imports_only_from_those_above_it():
    for path in {*PACKAGE.rglob("*.py")} - {PACKAGE / "__init__.py"}:
        layer = LAYERS.index(path.relative_to(PACKAGE).parts[0].removesuffix(".py"))
        ours = [name.split(".") for name in imports_of(path) if name.startswith(fp.__name__)]
        assert all(LAYERS.index(parts[1]) <= layer for parts in ours), path
