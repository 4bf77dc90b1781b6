"""However a file was saved, it gives the result of the clean one."""

import bz2
import csv
import gzip
import io
import json
import lzma
import zipfile
from itertools import chain, repeat

import pandas
import pyarrow
import pyarrow.parquet
import pytest
import zstandard
from anthropic.types.messages import MessageBatchIndividualResponse

from functional_parsers.runs.files import _json, _text

from ..chat import assistant
from ..turns.test_shapes import CHAT, CLAUDE, RESPONSE
from .shell import jsonl, run, saved, summary_of

REPLIES = ['Café, "so";\nThe answer is 8.', "The answer is 9.", "Hmm."]
ROWS = [{"completion": reply, "answer": "8"} for reply in REPLIES]
TOOL_TURN = {"role": "tool", "content": "The answer is 8."}
PACKERS = [gzip.compress, bz2.compress, lzma.compress, zstandard.compress]
COUNTS = {"rows": 3, "correct": 1, "wrong": 1, "no_answer": 1, "unreadable": 0}


def table(rows=ROWS, **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def parquet(rows, schema=None):
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows, schema), file)
    return file.getvalue()


def each(make):
    return [make(reply) for reply in REPLIES]


def inspect_sample(reply):
    output = {"choices": [{"message": assistant(reply)}]}
    return {"id": REPLIES.index(reply), "epoch": 1, "target": "8", "output": output}


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return file.getvalue()


def eval_log(shape="{}", **beside):
    samples = {
        f"samples/{shape.format(f'{n}_epoch_1')}.json": json.dumps(sample)
        for n, sample in enumerate(each(inspect_sample))
    }
    return zipped(samples | beside)


def submission(reply):
    output = {"choices": [{"message": assistant("The answer is 8.")}], "completion": reply}
    return inspect_sample(reply) | {"output": output}


def trl_log(json_at):
    """As `datasets` writes a column whose messages, or their contents, differ in shape."""
    text, marked = pyarrow.string(), {"ARROW:extension:name": "arrow.json"}
    if json_at == "message":
        item = pyarrow.field("item", text, metadata=marked)
        turns = each(lambda r: [json.dumps(m) for m in (TOOL_TURN, assistant(r))])
    else:
        item = pyarrow.struct([("role", text), pyarrow.field("content", text, metadata=marked)])
        turns = each(lambda r: [assistant(json.dumps([{"type": "text", "text": r}]))])
    schema = pyarrow.schema([("completion", pyarrow.list_(item)), ("answer", text)])
    return parquet([{"completion": one, "answer": "8"} for one in turns], schema)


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
    "bzip2": bz2.compress(jsonl(ROWS).encode()),
    "xz": lzma.compress(table().encode()),
    "zstd, in frames": b"".join(zstandard.compress(jsonl([row]).encode()) for row in ROWS),
    "zip": zipped({"run/rows.csv": table(), "__MACOSX/._rows.csv": "\0"}),
    "columns": json.dumps({"completion": REPLIES, "answer": ["8"] * 3, "metadata": {}}),
    "pandas' JSON": pandas.DataFrame(ROWS).to_json(),
    "pandas' split JSON": pandas.DataFrame(ROWS).to_json(orient="split"),
    "one row with outputs": json.dumps(
        {"outputs": [{"index": n, "text": r} for n, r in enumerate(REPLIES)], "gold": "8"}
    ),
    "samples as a repr": table([{"responses": REPLIES, "answer": "8"}]),
    "TRL's messages as JSON": trl_log("message"),
    "TRL's contents as JSON": trl_log("content"),
    "TRL's log, by way of pandas": jsonl(
        each(
            lambda r: {"completion": list(map(json.dumps, [TOOL_TURN, assistant(r)])), "answer": 8}
        )
    ),
    "inspect-ai's agents": jsonl(each(submission)),
    "inspect-ai in chunks": eval_log("{}/sample", **{"samples/0_epoch_1/messages/0.json": "[]"}),
    "a JSON array": json.dumps(ROWS),
    "an indented array": json.dumps(ROWS, indent=2),
    "an array with a row on each line": "[\n" + ",\n".join(map(json.dumps, ROWS)) + "\n]",
    "indented objects": "\n".join(json.dumps(row, indent=2) for row in ROWS),
    "rows under a key": json.dumps({"label": "m", "results": ROWS}, indent=1),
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


def test_a_stray_quote_says_which_lines_it_took():
    result = run("score", "-", stdin=(table() + '"' + "The answer is 5,5\n" * 50).encode())
    assert "line 6 is unreadable" in result.err
    assert "up to line 55" in result.err


@pytest.mark.parametrize("pack", PACKERS)
def test_a_cut_off_stream_keeps_its_whole_rows(pack):
    data = pack(jsonl(ROWS).encode()) + pack(jsonl(ROWS).encode())[:20]
    result = run("score", "-", "--json", stdin=data)
    assert {key: json.loads(result.out)[key] for key in COUNTS} == COUNTS | {"unreadable": 1}
    assert "damaged or cut off" in result.err


@pytest.mark.parametrize("odd", [b"\xff", 2**62], ids=["not UTF-8", "a date out of range"])
def test_a_value_that_python_cannot_hold_costs_only_its_row(odd):
    plain, kind = (b"a", pyarrow.string()) if odd == b"\xff" else (0, pyarrow.timestamp("ms"))
    column = pyarrow.array([plain] * 3 + [odd]).view(kind)
    file = io.BytesIO()
    whole = pyarrow.Table.from_pylist([*ROWS, ROWS[0]]).append_column("x", column)
    pyarrow.parquet.write_table(whole, file)
    summary = summary_of("-", stdin=file.getvalue(), status=1)
    assert {key: summary[key] for key in COUNTS} == COUNTS | {"unreadable": 1}


@pytest.mark.parametrize("member", ["{", "[" * 100_000, "7"], ids=["cut", "deep", "no object"])
def test_a_broken_sample_of_a_log_costs_only_itself(member):
    summary = summary_of("-", stdin=eval_log(**{"samples/9_epoch_1.json": member}), status=1)
    assert {key: summary[key] for key in COUNTS} == COUNTS | {"unreadable": 1}


@pytest.mark.parametrize("size", range(1, 12))
def test_an_array_is_read_alike_wherever_its_pieces_end(size):
    rows = [row | {"x": [-1.5e-7, True, None, float("-inf"), "\U0001f642"]} for row in ROWS]
    text = json.dumps(rows, indent=1)
    pieces = (text[at : at + size] for at in range(0, len(text), size))
    found = list(_json.document_rows(pieces, None, [], "rows"))
    assert found == [("line", 2 + 11 * n, row) for n, row in enumerate(rows)]


def test_an_endless_item_of_an_array_is_given_up_at_the_limit(monkeypatch):
    monkeypatch.setattr(_json, "MAX_ROW", 1000)
    pieces = chain(['[{"a": 1}, {"a": "'], repeat("a" * 100))
    whole, endless = (row for *_, row in _json.document_rows(pieces, None, [], "rows"))
    assert whole == {"a": 1}
    assert "over the limit" in endless.reason


def test_a_row_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(_text, "MAX_ROW", 100)
    monkeypatch.setattr(_text, "_PIECE", 90)
    result = run("score", "-", stdin=jsonl([{"completion": "a" * 999}, *ROWS]).encode())
    assert "line 1 is unreadable: the row is over the limit" in result.err
    assert "1 of 3" in result.out


def test_an_array_on_one_line_is_not_one_row(monkeypatch):
    monkeypatch.setattr(_text, "MAX_ROW", 100)
    monkeypatch.setattr(_text, "_PIECE", 20)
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
        (jsonl([{"runs": [{"raw": "It is 8."}]}]), [], "Its fields are: runs.*.raw"),
        (jsonl(ROWS), ["--completion-field", "a.*.b"], "field 'a.*.b' (--completion-field)"),
        (zipped({"xl/workbook.xml": "", "b": ""}), [], "a workbook. Save its sheet as CSV"),
        (b"ARROW1\0\0", [], "an Arrow file"),
        (b"\x80\x04]\x94.", [], "a pickle"),
        ("version https://git-lfs.github.com/spec/v1\n", [], "git lfs pull"),
        (zstandard.compress(jsonl(ROWS).encode())[:-9], [], "zstd data is damaged or cut off"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_file_that_cannot_be_used_names_the_cause(data, args, cause):
    result = run("score", "-", *args, stdin=data if isinstance(data, bytes) else data.encode())
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
