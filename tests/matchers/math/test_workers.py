"""The processes in which math-verify runs."""

import os
import signal
import subprocess
import sys
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import functional_parsers as fp
from functional_parsers.matchers.math import _worker
from functional_parsers.matchers.math._pool import POOL

EASY = r"\boxed{\int_0^3 2 dx}"
TOWER = r"\boxed{\int_0^1 9^{9^{9^9}} dx}"
PRELUDE = f"""
import multiprocessing, os, sys, threading, time
import functional_parsers as fp
from functional_parsers.matchers.math._pool import POOL
reward, EASY, TOWER = fp.Reward(fp.boxed, fp.MathMatch(timeout=60)), {EASY!r}, {TOWER!r}
"""


def script(tmp_path, body):
    path = tmp_path / "main.py"
    path.write_text(PRELUDE + textwrap.dedent(body))
    return [sys.executable, path]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def until(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("It never happened.")


def test_hostile_rows_end_and_ordinary_rows_are_graded_beside_them():
    hostile = [
        TOWER,
        r"\boxed{\int_0^1 (10^9)! dx}",
        r"\boxed{" + "{" * 100_000 + "1" + "}" * 100_001,
    ]
    hasty, patient = (fp.Reward(fp.boxed, fp.MathMatch(timeout=t)) for t in (1, 60))
    rows = [(hasty, text, "3") for text in hostile] * 2 + [
        (patient, EASY, "6"),
        (patient, EASY, "7"),
    ] * 12
    with ThreadPoolExecutor(16) as threads:
        grades = list(threads.map(lambda row: row[0].grade(*row[1:]), rows))
    assert "deadline of 1 s" in grades[0].reason
    assert {grade.score for grade in grades[:6]} == {0}
    assert [grade.status for grade in grades[6:]] == ["correct", "wrong"] * 12


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
def test_the_memory_cap_fails_the_grade():
    reward = fp.Reward(fp.boxed, fp.MathMatch(timeout=60, memory_mb=16))
    assert "memory cap" in reward.grade(r"\boxed{\int_0^1 2^{2^{31}} dx}", "3").reason


def test_a_worker_is_reused_and_its_death_costs_one_grade():
    reward = fp.Reward(fp.boxed, fp.MathMatch(timeout=60))
    assert reward(EASY, "6")
    worker = POOL._idle[-1]
    assert reward(EASY, "6") and POOL._idle[-1] == worker
    with ThreadPoolExecutor() as threads:
        grade = threads.submit(reward.grade, TOWER, "3")
        until(lambda: worker not in POOL._idle)
        time.sleep(0.2)
        os.kill(worker.pid, signal.SIGKILL)
    assert (grade.result().status, grade.result().reason) == ("failed", "the maths worker died")
    assert reward(EASY, "6")


def test_workers_that_died_idle_cost_nothing():
    assert fp.math_match(r"\int_0^3 2 dx", "6")
    pids = [worker.pid for worker in POOL._idle]
    os.killpg(POOL._server[0].pid, signal.SIGKILL)
    until(lambda: not any(map(is_running, pids)))
    assert fp.math_match(r"\int_0^3 2 dx", "6")


def test_it_works_unguarded_after_a_fork_and_in_a_daemon(tmp_path):
    body = """
    multiprocessing.set_start_method("spawn")
    before = reward(EASY, "6")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        print(before, pool.apply(reward, (EASY, "6")), reward(EASY, "6"))
    """
    assert subprocess.check_output(script(tmp_path, body), text=True) == "1.0 1.0 1.0\n"


def test_no_worker_outlives_a_killed_parent(tmp_path):
    body = """
    reward(EASY, "6")
    pids = POOL._idle[0].pid, POOL._server[0].pid
    threading.Timer(0.3, print, pids, {"flush": True}).start()
    reward(TOWER, "3")
    """
    with subprocess.Popen(script(tmp_path, body), stdout=subprocess.PIPE) as parent:
        pids = parent.stdout.readline().decode().split()
        assert list(map(is_running, pids)) == [True, True]
        parent.kill()
    until(lambda: not any(map(is_running, pids)))


def test_model_text_never_reaches_eval(tmp_path):
    body = f"""
    import json, runpy
    check = runpy.run_path({_worker.__file__!r})["check"]
    compiled = []
    sys.addaudithook(lambda event, args: event == "compile" and compiled.append(str(args[0])))
    for body in ["73190.5", "73190 + 1", "x_{{print(73190)}}", "x_{{__import__('x73190')}}"]:
        (pair,) = fp.math_match._in_process(f"∫_0^1 {{body}} dt", "73191")
        assert check(*json.loads(json.dumps(pair))) is ("+" in body)
    print([source for source in compiled if "73190" in source and len(source) < 200])
    """
    assert subprocess.check_output(script(tmp_path, body), text=True) == "[]\n"


def test_files_in_the_current_folder_do_not_stop_a_worker(tmp_path):
    folder = tmp_path / "work"
    folder.mkdir()
    for name in ("resource", "runpy", "mpmath"):
        (folder / f"{name}.py").write_text("raise SystemExit\n")
    body = 'sys.path.insert(0, os.getcwd()); print(reward(EASY, "6"))'
    env = {**os.environ, "PYTHONPATH": str(Path(fp.__file__).parent.parent)}
    assert subprocess.check_output(script(tmp_path, body), cwd=folder, env=env) == b"1.0\n"


def test_without_the_extra_only_what_needs_a_worker_raises(monkeypatch):
    monkeypatch.setitem(sys.modules, "math_verify", None)
    assert fp.math_match(r"\sqrt{4}", "2")
    for use in (lambda: fp.Reward(fp.boxed, fp.math_match)(EASY, "6"), fp.MathRubric):
        with pytest.raises(ImportError, match=r"functional-parsers\[math\]"):
            use()
