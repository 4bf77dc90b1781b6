"""Every example in the manual runs, and gives what it shows."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

import functional_parsers as fp

from .cli.shell import run

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    fenced = re.findall(r"^(`{3,})(\w*)\n(.*?)^\1$", page.read_text("utf-8"), re.M | re.S)
    return [body for _, found, body in fenced if found == language]


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_sessions_give_what_they_show(page):
    session = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {"__name__": "manual"}, page.name, str(page), 0
    )
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(session).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_no_example_escapes_the_tests(page):
    assert not blocks(page, "python") + blocks(page, "py"), "Write it as a pycon session."


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)[^)]*\)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_commands_print_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "functional_parsers/cli/demo.jsonl", "rollouts.jsonl")
    lines = Path("rollouts.jsonl").read_text("utf-8").splitlines(keepends=True)
    for name in ("before", "after"):
        run_of_one_model = "".join(line for line in lines if f'"{name} training"' in line)
        Path(f"{name}.jsonl").write_text(run_of_one_model, "utf-8")
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, shown = example.partition("\n")
        printed = run(*shlex.split(command)[1:]).out
        pattern = ".*".join(re.escape("".join(part.split())) for part in shown.split("...\n"))
        assert re.fullmatch(pattern, "".join(printed.split())), printed


CALL = '<tool_call>{"name": "add", "arguments": {"a": %d}}</tool_call>'
# For each task: its reference, a right reply and a wrong one.
TASKS = {
    "maths": ("1/2", r"\boxed{0.5}", r"\boxed{2}"),
    "maths with no box": ("2x+2", "It expands to $2 + 2x$.", "It expands to $2x + 1$."),
    "a number in prose": (12, "So she has 12 pens.", "So she has 11 pens."),
    "multiple choice": ("B", "It is Oslo.", "It is Rome."),
    "several choices": (["A", "C"], "Answer: C and A", "Answer: A"),
    "a label": ("positive", "The review is positive.", "The review is not positive."),
    "short answer": ("Beatles", "Answer: the Beatles", "Answer: the Who"),
    "list": (["red", "blue"], "- blue\n- red", "- green\n- pink"),
    "grid": ([[1, 2], [3, 4]], "1 2\n3 4", "1 2\n3 5"),
    "JSON": ([1, 2], "It is [1, 2].", "It is [1]."),
    "code": ("print", "```py\nprint(7)\n```", "```py\npass\n```"),
    "tool call": ([{"name": "add", "arguments": {"a": 1}}], CALL % 1, CALL % 2),
    "judge": ("4", "It is four.", "It is five."),
}


def test_each_task_is_scored_by_its_line():
    page = (ROOT / "docs/steps.md").read_text("utf-8")
    lines = dict(re.findall(r"^\| ([\w ]+) \| `((?:Reward|Judged)\(.*?)` \|", page, re.M))
    names = {
        "passes_tests": lambda code, reference: reference in code,
        "ask": lambda prompt: "Verdict: yes" if "four" in prompt else "Verdict: no",
    }
    assert lines.keys() == TASKS.keys()
    for task, (reference, *replies) in TASKS.items():
        reward = fp.load(lines[task], names)
        assert [reward(r, reference, options=["Rome", "Oslo", "Bern"]) for r in replies] == [
            1,
            0,
        ], task
