"""However a file was saved, it gives the result of the clean one."""

import csv
import gzip
import io
import json
import zipfile

import pyarrow
import pyarrow.parquet
import pytest
from anthropic.types.messages import MessageBatchIndividualResponse

from functional_parsers.runs.files import _open

from ..chat import assistant
from ..messages.test_shapes import CHAT, CLAUDE, RESPONSE
from .shell import jsonl, run, saved, summary_of

REPLIES = ['Café, "so";\nThe answer is 8.', "The answer is 9.", "Hmm."]
ROWS = [{"completion": reply, "answer": "8"} for reply in REPLIES]
COUNTS = {"rows": 3, "correct": 1, "wrong": 1, "no_answer": 1, "unreadable": 0}


def table(rows=ROWS, **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def parquet(rows):
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), file)
    return file.getvalue()


def each(make):
    return [make(reply) for reply in REPLIES]


def inspect_sample(reply):
    output = {"choices": [{"message": assistant(reply)}]}
    return {"id": REPLIES.index(reply), "epoch": 1, "target": "8", "output": output}


def eval_log():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for sample in each(inspect_sample):
            archive.writestr(f"samples/{sample['id']}_epoch_1.json", json.dumps(sample))
    return file.getvalue()


def trace(reply):
    nodes = [{"message": assistant(reply), "sampled": True}, {"message": assistant("#### 0")}]
    return {"task": {"data": {"answer": "8"}}, "nodes": nodes}


def lm_eval_sample(reply, name):
    return {
        "doc_id": REPLIES.index(reply),
        "target": "4 + 4\n#### 8",
        "resps": [[reply]],
        "filter": name,
    }


FILES = {
    "JSON Lines": jsonl(ROWS),
    "a BOM, CRLF and blank lines": "\ufeff\r\n" + jsonl(ROWS).replace("\n", "\r\n\r\n"),
    "UTF-16": jsonl(ROWS).encode("utf-16"),
    "UTF-16 with no BOM": table().encode("utf-16-le"),
    "Windows-1252": table().encode("cp1252"),
    "gzip": gzip.compress(jsonl(ROWS).encode()),
    "a JSON array": json.dumps(ROWS),
    "an indented array": json.dumps(ROWS, indent=2),
    "an array with a row on each line": "[\n" + ",\n".join(map(json.dumps, ROWS)) + "\n]",
    "indented objects": "\n".join(json.dumps(row, indent=2) for row in ROWS),
    "rows under a key": json.dumps({"model": "m", "results": ROWS}, indent=1),
    "CSV": table(),
    "TSV": table(delimiter="\t"),
    "semicolons under a title": "Completion report;\n\n" + table(delimiter=";"),
    "other case": table(each(lambda r: {" Model Output": r, "GROUND_TRUTH": "8"})),
    "a cell of a megabyte": table(each(lambda r: {"completion": " " * 2**20 + r, "answer": "8"})),
    "messages as JSON": table(
        each(lambda r: {"completion": json.dumps([assistant(r)]), "answer": "8"})
    ),
    "messages as a repr": table(
        each(lambda r: {"completion": [assistant(r)], "answer": ["7", "8"]})
    ),
    "Parquet": parquet(each(lambda r: {"completion": [assistant(r)], "answer": 8})),
    "gzipped Parquet": gzip.compress(parquet(ROWS)),
    "vLLM": jsonl(each(lambda r: {"outputs": [{"index": 0, "text": r}], "gold": "8"})),
    "verl": jsonl(each(lambda r: {"input": "?", "output": r, "gts": "8", "score": 0})),
    "verl's Parquet": parquet([{"responses": REPLIES, "reward_model": {"ground_truth": "8"}}]),
    "inspect-ai JSON": json.dumps({"eval": {}, "samples": each(inspect_sample)}),
    "inspect-ai .eval": eval_log(),
    "lm-eval, two filters": jsonl(lm_eval_sample(r, name) for name in "ab" for r in REPLIES),
    "verifiers traces": jsonl(each(trace)),
    "verifiers episodes": jsonl(each(lambda r: {"task": trace(r)["task"], "traces": [trace(r)]})),
}


@pytest.mark.parametrize("name", FILES)
def test_every_file_gives_the_same_counts(name, tmp_path):
    data = FILES[name] if isinstance(FILES[name], bytes) else FILES[name].encode()
    (tmp_path / "file").write_bytes(data)
    for summary in (summary_of(tmp_path / "file"), summary_of("-", stdin=data)):
        assert {key: summary[key] for key in COUNTS} == COUNTS


def test_batch_results(tmp_path):
    def anthropic(**result):
        return MessageBatchIndividualResponse(custom_id="1", result=result).model_dump(mode="json")

    rows = [
        *(
            {"custom_id": "1", "response": {"body": body.model_dump()}, "error": None}
            for body in (CHAT, RESPONSE)
        ),
        {"custom_id": "1", "response": None, "error": {"code": "x", "message": "Too late."}},
        anthropic(type="succeeded", message=CLAUDE),
        anthropic(type="expired"),
    ]
    result = run("score", saved(tmp_path, rows), "--json")
    assert (json.loads(result.out)["ungraded"], json.loads(result.out)["accuracy"]) == (3, None)
    assert "line 3 is unreadable: it holds no completion (Too late.)" in result.err
    assert "line 5 is unreadable: it holds no completion (expired)" in result.err


@pytest.mark.parametrize(
    ("data", "line"),
    [
        (jsonl(ROWS) + '{"completion": "The ans', 4),
        ('{"completion": "The ans\n' + jsonl(ROWS), 1),
        (jsonl([ROWS[0], 7, *ROWS[1:]]), 2),
        (jsonl([*ROWS, {"answer": "8"}]), 4),
        (jsonl([*ROWS, {"completion": {"a": 1}, "answer": "8"}]), 4),
        (jsonl(ROWS) + "[" * 100_000, 4),
        (json.dumps(ROWS * 2, indent=0)[:-150], 15),
        (table() + '"The ans', 6),
        (table() + "a,b,c\n", 6),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_a_broken_row_is_counted_and_the_rest_are_scored(data, line):
    result = run("score", "-", "--json", stdin=data.encode())
    assert {key: json.loads(result.out)[key] for key in COUNTS} == COUNTS | {"unreadable": 1}
    assert result.status == 1
    assert f"line {line} is unreadable" in result.err


def test_a_cut_off_gzip_keeps_its_whole_rows():
    summary = summary_of("-", stdin=gzip.compress(jsonl(ROWS).encode())[:-4], status=1)
    assert (summary["rows"], summary["unreadable"]) == (3, 1)


def test_a_row_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(_open, "MAX_ROW", 100)
    result = run("score", "-", stdin=jsonl([{"completion": "a" * 999}, *ROWS]).encode())
    assert "line 1 is unreadable: the row is over the limit" in result.err
    assert "1 of 3" in result.out


def test_an_array_on_one_line_is_not_one_row(monkeypatch):
    monkeypatch.setattr(_open, "MAX_ROW", 100)
    monkeypatch.setattr(_open, "_OPENING", 20)
    assert summary_of("-", stdin=json.dumps(ROWS).encode())["reasons"][0]["where"].endswith("row 3")


def test_dotted_paths(tmp_path):
    path = saved(tmp_path, each(lambda r: {"out": [{"txt": r}], "Meta": '{"key": 8}'}))
    assert (
        summary_of(path, "--completion-field", "out.0.txt", "--answer-field", "meta.key")["correct"]
        == 1
    )


@pytest.mark.parametrize(
    ("data", "args", "cause"),
    [
        (jsonl([{"out": {"txt": "a"}, "key": 1}]), [], "Its fields are: out.txt, key"),
        (jsonl([{"response": "a", "output": "b"}]), [], "response, output. Choose one"),
        (jsonl(ROWS), ["--answer-field", "gold"], "field 'gold' (--answer-field). Its fields"),
        (jsonl(ROWS), ["--by", "model"], "field 'model' (--by)"),
        ("completion,answer,answer\na,1,2\n", [], "two columns named 'answer'"),
        ("", [], "no rows"),
        ("PAR1 and no more", [], "damaged or unfinished Parquet"),
        ("PK\x03\x04 and no more", [], "damaged or unfinished archive"),
    ],
)
def test_a_file_that_cannot_be_used_names_the_cause(data, args, cause):
    result = run("score", "-", *args, stdin=data.encode())
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
