"""The public names, what users have stored, and the order of the layers."""

import ast
import copy
import doctest
import inspect
import pickle
import pickletools
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import functional_parsers as fp
from functional_parsers import testing
from functional_parsers.stored import _table

from .steps import NAMES, RECORDS

HERE, PACKAGE = Path(__file__).parent, Path(fp.__file__).parent
LAYERS = """core languages text turns extractors prose matchers rewards formats stored facades hosts
testing runs cli __main__""".split()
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


def test_the_reason_and_the_turn_that_a_release_pickled_still_open():
    earlier, later = (
        pickle.loads((HERE / f"stored/{release}.results").read_bytes())
        for release in ("0.3.0", "0.4.0")
    )
    assert earlier["nothing"].span == (0, 1)
    assert later["nothing"] == fp.NoAnswer("no", (0, 1), feedback="say more")
    assert (later["turn"].reasoning, fp.Tag("a")(later["turn"])) == ("a", "4")


@pytest.mark.parametrize("release", ["0.3.0", "0.4.0"])
def test_the_results_with_parts_that_a_release_pickled_still_open(release):
    stored = pickle.loads((HERE / f"stored/{release}.results").read_bytes())
    assert "'four'" in stored["trace"].reason
    assert (stored["grade"].score, stored["grade"].parts["format"].score) == (1.5, 1)
    assert dict(stored["summary"].parts) == {"accuracy": 0.5, "format": 0.5}
    assert (stored["diff"].difference, len(stored["diff"].changes)) == (0.5, 1)
    assert stored["audit"].signs["several_answers"].examples[0].outcome.answer == "4"
    assert "digits" in stored["report"].families
    assert all(map(repr, stored.values()))


@pytest.mark.parametrize("kind", ["jsonl", "csv", "parquet"])
@pytest.mark.parametrize("release", ["0.3.0", "0.4.0"])
def test_the_scores_that_a_release_wrote_still_open(release, kind):
    summary = fp.runs.score(HERE / f"stored/{release}.{kind}", fp.After("####"))
    assert (summary.rows, summary.correct, summary.warnings) == (4, 3, ())


def printed_by(program, *args):
    return subprocess.check_output([sys.executable, "-c", program, *args], text=True).strip()


@pytest.mark.parametrize("name", ["0.1.0.pickle", "0.2.0.others", "0.3.0.results", "0.4.0.results"])
def test_a_pickle_opens_in_a_process_that_has_imported_nothing(name):
    program = "import pickle, sys; print(len(pickle.load(open(sys.argv[1], 'rb'))))"
    assert int(printed_by(program, str(HERE / "stored" / name))) > 1


def test_every_name_that_a_release_could_pickle_is_found_in_its_old_module():
    program = r"""
import pickle, sys
for module, *names in map(str.split, open(sys.argv[1])):
    for name in names:
        pickle.loads(f"cfunctional_parsers.{module}\n{name}\n.".encode())
print(sys.modules["functional_parsers"].load("boxed"))"""
    assert printed_by(program, str(HERE / "stored/modules.names")) == "Boxed()"


def test_a_module_or_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ModuleNotFoundError):
        pickle.loads(b"cfunctional_parsers.think._nothing\nBoxed\n.")
    with pytest.raises(AttributeError):
        pickle.loads(b"cfunctional_parsers.think._strip\nNothing\n.")


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        (b"messages._text\nSplitOff\n(Va\nt\x81}Vreasoning\nVhm\nsb.", "a"),
        (b"runs._references\nTidied\n(V4\nt\x81}Vwritten\nV#### 4\nsb.", "4"),
        (b"think._strip\nStripped\n(Va\nt\x81.", "a"),
        (b"messages._cut_off\n_CutText\n(Va\nt\x81.", "a"),
        (b"messages._cut_off\n_CutMessages\n)\x81Va\na.", ["a"]),
    ],
)
def test_text_that_carried_a_flag_opens_as_its_value(stored, expected):
    value = pickle.loads(b"\x80\x02cfunctional_parsers." + stored)
    assert value == expected and type(pickle.loads(pickle.dumps(value))) is type(expected)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, fp.pipe(fp.last_turn, fp.strip_think)),
        ({"leading": True}, fp.pipe(fp.LastTurn(leading=True), fp.strip_think)),
        ({"but": ("thinking",)}, fp.pipe()),
    ],
)
def test_a_replaced_step_opens_as_what_took_its_place(options, expected):
    make = pickle.loads(b"cfunctional_parsers.think._every\nStripEveryDialect\n.")
    assert make(**options) == expected


def test_a_stored_reward_that_mends_its_markers_opens_with_read():
    reward = fp.load("Reward(pipe(str.lower, StripThink(prefilled=True), Boxed()))")
    assert reward.read == fp.reply_text
    assert [reward(text, "4") for text in (r"a</THINK>\boxed{4}", r"\boxed{4}")] == [1, 0]


def test_a_dropped_option_is_left_out_of_a_pickle_and_of_saved_text(monkeypatch):
    tag = fp.Tag("a", pick="first", ignore_case=True)
    monkeypatch.setitem(_table.DROPPED_OPTIONS, "Tag", ("pick",))
    assert pickle.loads(pickle.dumps(tag)) == fp.load(repr(tag)) == fp.Tag("a", ignore_case=True)


def things_to_store():
    """All but bare classes, which `pickle` names by the module of their source."""
    local = testing.chunks, testing.truncated  # Hypothesis builds these inside a function.
    yield from (v for v in PUBLIC.values() if not isinstance(v, type | type(fp)) and v not in local)
    yield from RECORDS
    for name in ("0.2.0.results", "0.2.0.others", "0.3.0.results", "0.3.0.pickle"):
        yield pickle.loads((HERE / "stored" / name).read_bytes())
    for parser in (fp.Parser(), fp.ThinkParser(), fp.MaybeThinkParser(), fp.XMLParser(["a"])):
        yield from (parser.parse, parser.pipeline, parser.get_format_reward_func())
    yield from (fp.Reward(fp.boxed).pipeline, fp.MathRubric(), fp.ThinkStream())
    yield fp.reply_text([{"role": "assistant", "content": "b", "reasoning_content": "a"}])


def test_a_new_pickle_names_no_private_module():
    for thing in things_to_store():
        stored = pickle.dumps(thing)
        words = [word for _, word, _ in pickletools.genops(stored) if isinstance(word, str)]
        assert not [w for w in words if w.startswith("functional_parsers.") and "._" in w], thing
        assert type(pickle.loads(stored)) is type(copy.deepcopy(thing)) is type(thing)


def test_a_new_pickle_opens_in_a_process_that_has_imported_nothing():
    stored = pickle.dumps((fp.XMLParser(["a"]).pipeline, fp.Parser().get_format_reward_func()))
    program = "import pickle, sys; print(pickle.loads(bytes.fromhex(sys.argv[1]))[0])"
    assert printed_by(program, stored.hex()) == repr(fp.XMLParser(["a"]).pipeline)


@pytest.mark.parametrize("thing", [fp.pipe, fp.select_last_assistant, fp.Boxed, fp.runs.score])
def test_what_pickles_by_its_public_name_keeps_its_source_and_its_examples(thing):
    assert thing.__name__ in inspect.getsource(thing)
    path = Path(inspect.getsourcefile(inspect.unwrap(thing)))
    tests = doctest.DocTestFinder().find(sys.modules[module_of(path)])
    assert [test.docstring for test in tests].count(thing.__doc__) == 1


def module_of(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)


def imports_of(path):
    """The files of ours that a file imports, even inside a function or only for types."""
    package = module_of(path.parent)
    names = []
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names += [(f"{module}.{alias.name}", module) for alias in node.names]
        elif isinstance(node, ast.Import):
            names += [(alias.name,) for alias in node.names]
    return {next((FILES[name] for name in some if name in FILES), None) for some in names} - {None}


FILES = {module_of(path).removesuffix(".__init__"): path for path in PACKAGE.rglob("*.py")}
IMPORTS = {path: imports_of(path) for path in FILES.values()}


def layer_of(path):
    folder = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
    return len(LAYERS) if folder == "__init__" else LAYERS.index(folder)


def test_a_layer_imports_only_from_those_above_it():
    upwards = [
        (module_of(path), module_of(other))
        for path, others in IMPORTS.items()
        for other in others
        if layer_of(other) > layer_of(path)
    ]
    assert upwards == []


def test_no_files_import_each_other():
    assert {*TopologicalSorter(IMPORTS).static_order()} == IMPORTS.keys()


def test_only_the_lookup_of_names_imports_a_module_of_ours_by_a_string():
    by_string = re.compile(r"""import_module\(\s*f?["'](?:\.|functional_parsers|\{PACKAGE)""")
    paths = [path for path in IMPORTS if by_string.search(path.read_text("utf-8"))]
    assert {*paths} == {PACKAGE / "__init__.py", PACKAGE / "stored/_names.py"}
