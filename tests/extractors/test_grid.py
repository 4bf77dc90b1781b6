import pytest

from functional_parsers import Grid, explain, grid


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n3 4",
        "  1\t2 \r\n  3\t4\n",
        "1,2\n3,4",
        "The input was\n0 0\n0 1\n\nso the output is:\n1 2\n3 4",
        "Input: 0 0\n0 1\nOutput: 1 2\n3 4",
        "So we get 1 2\n3 4.",
        "Row 1: 1 2\nRow 2: 3 4",
        "- 1 2\n- 3 4",
        "1 2\n3 4\n\nYou wrote:\n> 0 0\n> 0 1",
        "<answer>1 2\n3 4</answer>",
        "```text\n1 2\n3 4\n```\nDone, 2 rows.",
        "[[1,2],[3,4]]",
        "It is [\n  [1, 2],\n  [3, 4],\n], as in [[Main Page]].",
        "np.array([[1, 2], [3, 4]], dtype=int)",
        '{"output": [[1, 2], [3, 4]]}',
        r"\[ [[1, 2], [3, 4]] \]",
        "[[0, 0], [0\nAgain: [[1, 2], [3, 4]]",
        "[[1 2]\n [3 4]]",
        "[1, 2]\n[3, 4]",
        "((1, 2), (3, 4))",
        "| 1 | 2 |\n| 3 | 4 |\nSo |x| = 2.",
        "| 1 | 2 |\n|---|---|\n| 3 | **4** |",
        "| a | b |\n|:-:|:-:|\n| 1 | 2 |\n| 3 | 4 |",
        "| | |\n|-|-|\n|1|2|\n|3|4|",
        "a | b\n--|--\n1 | 2\n3 | 4",
        "+-----+\n| 1 2 |\n+-----+\n| 3 4 |\n+-----+",
        "1 | 2\n--+--\n3 | 4",
        "$$\\begin{bmatrix}\n1 & 2 \\\\\n3 & 4\n\\end{bmatrix}$$",
        r"So $A = \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}$",
        "1 2\n3 4\nTotal: 10\n\n42",
        "1 2\n3 4\n\n1 + 2 = 3\n3 + 4 = 7\n\n- a\n- b",
    ],
)
def test_reads_each_way_of_writing_a_grid(text):
    assert grid(text) == ((1, 2), (3, 4))


@pytest.mark.parametrize(
    ("step", "text", "cells"),
    [
        (grid, "1.5 -2\n007 −3", (("1.5", -2), ("007", -3))),
        (grid, "Now:\nX O\n. X\nYour turn.", (("X", "O"), (".", "X"))),
        (grid, "cat dog\nfox hen", (("cat", "dog"), ("fox", "hen"))),
        (grid, "[['a b', ''], [\"]\", x]]", (("a b", ""), ("]", "x"))),
        (grid, "1 2\n3 foo\n5 6", ((1, 2), (3, "foo"), (5, 6))),
        (grid, "0 0\n0 1\nOutput:\n5", ((5,),)),
        (grid, "5", ((5,),)),
        (grid, "1 2 3", ((1, 2, 3),)),
        (grid, "1\n2", ((1,), (2,))),
        (grid, f"{'9' * 5000} 1\n2 3", (("9" * 5000, 1), (2, 3))),
        (Grid(header=True), "| a | b |\n|---|---|\n| c | d |", (("c", "d"),)),
        (Grid(header=False), "| a | b |\n|---|---|\n| 1 | 2 |", (("a", "b"), (1, 2))),
        (Grid(compact=True), "Here it is:\n010\n#.1", ((0, 1, 0), ("#", ".", 1))),
        (Grid(compact=True), "~~~\n#.#\n~~~", (("~",) * 3, ("#", ".", "#"), ("~",) * 3)),
        (Grid(compact=True), "~~~\n#.\n.#\n~~~", (("#", "."), (".", "#"))),
        (Grid(pick="first"), "0 0\n0 1\n\n1 1\n1 0", ((0, 0), (0, 1))),
    ],
    ids=lambda value: str(value)[:30],
)
def test_reads_the_cells(step, text, cells):
    assert step(text) == cells


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Hmm.\nI am\nnot sure at all", "there is no grid"),
        ("2[(x - 3)(x + 4)] or [(2)(3)]", "there is no grid"),
        ("((a + b) (c + d)) and [[A>B]]", "there is no grid"),
        ("0 0\n0 1\n\n1 2\n3", "the grid's rows differ in length"),
        ("1 2\n...\n5 6", "the grid's rows differ in length"),
        ("1 2\n3 4\n5 6 is the last row", "the grid's rows differ in length"),
        ("0 0\n0 1\n\n[[1, 2], [3, 4]", "the grid was never closed"),
        ("| 1 | 2 |\n| 3 | 4", "the grid was never closed"),
        ("[[]]", "the grid has no cells"),
    ],
)
def test_a_broken_last_grid_is_no_answer(text, reason):
    trace = explain(grid, text)
    assert (trace.value, trace.reason) == (None, reason)


def test_the_span_is_the_grid():
    text = "Output: 1 2\n3 4\nDone."
    assert text[slice(*explain(grid, text).span)] == "1 2\n3 4"


@pytest.mark.parametrize(
    "text",
    [
        "[[[5,6],[7,8]],[[1,2],[3,4]]]",
        "[[[5,6],[7,8]],[[1,2],[3,4]]",
        "[[[5 6]\n  [7 8]]\n\n [[1 2]\n  [3 4]]]",
        "[[[a,b],[c,d]],[[e,f],[g,h]]]",
        "([[5,6]], [[1,2]])",
        "[0, [[1,2],[3,4]]]",
        '[{"a": 1}, [[1,2],[3,4]], 5]',
    ],
)
def test_a_piece_of_a_larger_value_is_no_answer(text):
    assert explain(grid, text).reason == "the grid is a piece of a larger value"
