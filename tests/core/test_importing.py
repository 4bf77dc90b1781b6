"""Names are imported on first use, and nothing depends on which have been."""

import inspect
import subprocess
import sys

import pytest

import functional_parsers as fp


def printed_by(program):
    command = [sys.executable, "-c", f"import sys, toolz, functional_parsers as fp\n{program}"]
    return subprocess.check_output(command, text=True).strip()


def test_a_first_parse_imports_only_the_steps_that_it_has():
    loaded = printed_by(
        "fp.pipe(fp.reply_text, fp.strip_think, fp.boxed)('7'); print(*sys.modules)"
    ).split()
    ours = [name.split(".")[1] for name in loaded if name.startswith("functional_parsers.")]
    assert not {"languages", "rewards", "facades", "hosts", "runs"} & {*ours}


@pytest.mark.parametrize(
    "text", ["pipe(XmlAnswer('a'), extract(unchanged))", "for_trl(Reward(Number()))"]
)
def test_load_knows_names_that_were_never_imported(text):
    assert printed_by(f"print(fp.load({text!r}))") == repr(fp.load(text))


def test_toolz_steps_print_before_anything_else_is_imported():
    assert printed_by("print(fp.pipe(toolz.juxt(len, int)))") == "pipe(juxt(len, int))"


def test_a_ready_step_has_its_name_as_soon_as_one_like_it_can_be_built():
    for name in fp.__all__:
        step = getattr(fp, name)
        if type(step).__name__ in fp.__all__:
            maker = step.steps[-1] if isinstance(step, fp.Pipeline) else type(step)
            home = inspect.getsourcefile(inspect.unwrap(maker))
            assert home == sys.modules[f"functional_parsers{fp._HOMES[name]}"].__file__, name


def test_every_name_is_listed_and_an_unknown_one_is_refused():
    assert {*fp.__all__, "runs"} <= {*dir(fp)}
    with pytest.raises(AttributeError, match="no attribute 'boxd'"):
        fp.boxd  # noqa: B018


def test_a_step_can_be_named_while_others_are_being_imported():
    program = """
class Importing:  # as another thread may, at any moment
    __eq__ = lambda self, other: fp.number is None
    __call__ = lambda self, text: None
fp.boxed
print(fp.explain(Importing(), "x").reason)"""
    assert printed_by(program) == "<Importing> returned None"
