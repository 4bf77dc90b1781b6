import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"


def run(name, *args):
    return subprocess.run([sys.executable, EXAMPLES / name, *args], capture_output=True, text=True)


def test_quickstart_scores_its_sample():
    printed = run("quickstart.py").stdout
    assert "accuracy: 60.0% (3 of 5)" in printed
    assert "no answer: 1, starting with [5]" in printed
    assert "format score: 0.600" in printed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_quickstart_reads_a_file(tmp_path, encoding):
    path = tmp_path / "rows.jsonl"
    path.write_text('{"completion": "#### 1", "answer": 1}\r\n\r\n', encoding=encoding)
    assert "100.0% (1 of 1)" in run("quickstart.py", path).stdout


def test_quickstart_names_a_broken_line(tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_text('{"completion": "a", "answer": 1}\n{"completion": 4, "answer": 1}')
    assert "line 2: A completion is a string" in run("quickstart.py", path).stderr


def test_a_reward_goes_through_multiprocessing():
    assert run("scale/with_multiprocessing.py").stdout == "200.0 of 300\n"


def test_a_step_of_ones_own_gives_its_reasons_to_the_reward():
    result = run("own_step.py")
    assert re.findall(r"status='(\w+)'", result.stdout) == ["correct", "no_answer", "no_answer"]
    assert "there is no piece on h5" in result.stdout
    assert result.returncode == 0


def test_the_regex_is_fixed(capsys):
    runpy.run_path(str(EXAMPLES / "fix_a_regex.py"), run_name="__main__")
    printed = capsys.readouterr().out
    assert "FAILED finds_planted_answer" in printed
    assert printed.endswith("keeps every law. As a reward: 18 passed, 0 failed\n")
