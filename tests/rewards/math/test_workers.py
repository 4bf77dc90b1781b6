"""The third tier's processes."""

import os
import signal
import subprocess
import sys
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import functional_parsers as fp
from functional_parsers.rewards.math import _worker
from functional_parsers.rewards.math._pool import POOL

SUM = r"\boxed{\sum_{k=1}^{3} k}"
TOWER = r"\boxed{9^{9^{9^9}}}"
PRELUDE = f"""
import multiprocessing, os, sys, threading, time
import functional_parsers as fp
from functional_parsers.rewards.math._pool import POOL
reward, SUM, TOWER = fp.Reward(fp.boxed, fp.MathMatch(timeout=60)), {SUM!r}, {TOWER!r}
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
    hostile = [TOWER, r"\boxed{(10^9)!}", r"\boxed{" + "{" * 100_000 + "1" + "}" * 100_001]
    hasty, patient = (fp.Reward(fp.boxed, fp.MathMatch(timeout=t)) for t in (1, 60))
    rows = [(hasty, text, "3") for text in hostile] * 2 + [
        (patient, SUM, "6"),
        (patient, SUM, "7"),
    ] * 12
    with ThreadPoolExecutor(16) as threads:
        grades = list(threads.map(lambda row: row[0].grade(*row[1:]), rows))
    assert "deadline of 1 s" in grades[0].reason
    assert {grade.score for grade in grades[:6]} == {0}
    assert [grade.status for grade in grades[6:]] == ["correct", "wrong"] * 12


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
def test_the_memory_cap_fails_the_grade():
    reward = fp.Reward(fp.boxed, fp.MathMatch(timeout=60, memory_mb=16))
    assert "memory cap" in reward.grade(r"\boxed{2^{2^{31}}}", "3").reason


def test_a_worker_is_reused_and_its_death_costs_one_grade():
    reward = fp.Reward(fp.boxed, fp.MathMatch(timeout=60))
    assert reward(SUM, "6")
    worker = POOL._idle[-1]
    assert reward(SUM, "6") and POOL._idle[-1] == worker
    with ThreadPoolExecutor() as threads:
        grade = threads.submit(reward.grade, TOWER, "3")
        until(lambda: worker not in POOL._idle)
        time.sleep(0.2)
        os.kill(worker.pid, signal.SIGKILL)
    assert (grade.result().status, grade.result().reason) == ("failed", "the maths worker died")
    assert reward(SUM, "6")


def test_workers_that_died_idle_cost_nothing():
    assert fp.math_match(r"\sum_{k=1}^{3} k", "6")
    pids = [worker.pid for worker in POOL._idle]
    os.killpg(POOL._server[0].pid, signal.SIGKILL)
    until(lambda: not any(map(is_running, pids)))
    assert fp.math_match(r"\sum_{k=1}^{3} k", "6")


def test_it_works_unguarded_after_a_fork_and_in_a_daemon(tmp_path):
    body = """
    multiprocessing.set_start_method("spawn")
    before = reward(SUM, "6")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        print(before, pool.apply(reward, (SUM, "6")), reward(SUM, "6"))
    """
    assert subprocess.check_output(script(tmp_path, body), text=True) == "1.0 1.0 1.0\n"


def test_no_worker_outlives_a_killed_parent(tmp_path):
    body = """
    reward(SUM, "6")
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
    import runpy
    worker = runpy.run_path({_worker.__file__!r})
    worker["_forbid_eval"]()
    compiled = []
    sys.addaudithook(lambda event, args: event == "compile" and compiled.append(str(args[0])))
    for answer in ["73190.5", "73190 + 1", r"\\\\text{{print(73190)}}", "__import__('x73190')"]:
        assert worker["check"](answer, "73191") is ("+" in answer)
    print([source for source in compiled if "73190" in source and len(source) < 200])
    """
    assert subprocess.check_output(script(tmp_path, body), text=True) == "[]\n"


def test_without_the_extra_only_the_third_tier_raises(monkeypatch):
    monkeypatch.setitem(sys.modules, "math_verify", None)
    assert fp.math_match(r"\sqrt{4}", "2")
    for use in (lambda: fp.Reward(fp.boxed, fp.math_match)(SUM, "6"), fp.MathRubric):
        with pytest.raises(ImportError, match=r"functional-parsers\[math\]"):
            use()
