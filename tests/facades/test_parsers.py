import logging
import pickle
from types import SimpleNamespace as Obj

import pytest

import functional_parsers as fp

from ..chat import assistant, user

PARSERS = [fp.Parser(), fp.ThinkParser(), fp.MaybeThinkParser(), fp.XMLParser(["plan", "answer"])]
XML = fp.XMLParser(["plan", ("answer", "result")])


@pytest.mark.parametrize(
    ("parser", "completion", "expected"),
    [
        (fp.Parser(), " text ", " text "),
        (fp.Parser(len), [assistant("abc"), user("?")], 3),
        (fp.Parser(), [assistant(None)], ""),
        (fp.Parser(), [Obj(role="assistant", content="a")], "a"),
        (fp.Parser(), [user("?")], None),
        (fp.Parser(), None, None),
        (fp.Parser(), assistant("lone"), "lone"),
        (fp.Parser(fp.extract_boxed_answer), "no box", "no box"),
        (fp.ThinkParser(), "<think>a</think>b<think>c</think> d ", "d"),
        (fp.ThinkParser(), "a</think>b<think>c", "b<think>c"),
        (fp.ThinkParser(len), [assistant("no tags")], 0),
        (fp.MaybeThinkParser(), " <think>a ", "<think>a"),
        (XML, "<answer>1</answer><answer>2</answer>", "2"),
        (XML, [assistant("<answer>1</answer><answer>2</answer>"), assistant("done")], "1"),
        (XML, "<result>1</result>", None),
        (fp.XMLParser(["answer"], extract_fn=len), "<answer>ab</answer>", "ab"),
        (fp.XMLParser(["plan"]), "<answer>1</answer>", None),
        (fp.XMLParser(["a.b"], "a.b"), "<axb>1</axb>", None),
    ],
)
def test_parse_answer_and_the_pipeline_agree(parser, completion, expected):
    assert parser.parse_answer(completion) == expected
    assert parser.pipeline(completion) == expected


@pytest.mark.parametrize(
    ("parser", "completion", "expected"),
    [
        (fp.Parser(), [], 1.0),
        (fp.ThinkParser(), [assistant(" <think></think>b"), assistant("b")], 0.5),
        (fp.ThinkParser(), "<think>a</think>b", 1.0),
        (fp.ThinkParser(), "<think>a</think>\n", 0.0),
        (fp.ThinkParser(), "<think><think>a</think>b", 0.0),
        (fp.ThinkParser(), "a<think>a</think>b", 0.0),
        (fp.ThinkParser(), [user("?")], 0.0),
        (XML, "<plan>a</plan><result>b</result>", 1.0),
        (XML, [assistant("<answer>b</answer>")], 0.6),
        (XML, [assistant("nothing")], 0.2),
        (XML, [], 0.0),
    ],
)
def test_format_rewards(parser, completion, expected):
    reward = parser.get_format_reward_func()
    assert reward.__name__ == "format_reward_func"
    assert reward(completion, parser=parser, answer="") == pytest.approx(expected)
    assert pickle.loads(pickle.dumps(reward))(completion=completion) == pytest.approx(expected)


@pytest.mark.parametrize("parser", PARSERS)
def test_a_parser_pickles_and_has_a_logger(parser):
    assert isinstance(parser.logger, logging.Logger)
    assert pickle.loads(pickle.dumps(parser)).pipeline == parser.pipeline


@pytest.mark.parametrize("parser", PARSERS)
@pytest.mark.parametrize(("completion", "cause"), [(7, "int"), (b"7", "bytes")])
def test_what_is_not_a_completion_is_named(parser, completion, cause):
    with pytest.raises(TypeError, match=cause):
        parser.parse_answer(completion)


@pytest.mark.parametrize("parser", PARSERS)
@pytest.mark.parametrize("unit", ["<answer>", " ", "</think>", "\\boxed{"])
def test_a_megabyte_of_markers_is_read_to_the_end(parser, unit):
    completion = [assistant("<answer>" + unit * (1_000_000 // len(unit)))]
    assert parser.parse_answer(completion) == parser.pipeline(completion)
    assert 0 <= parser.get_format_reward_func()(completion) <= 1


def test_messages_by_role():
    roles = ["system", "user", "assistant", "tool"]
    completion = [{"role": role, "content": ""} for role in roles]
    for role, message in zip(roles, completion, strict=True):
        assert getattr(fp.Parser(), f"get_{role}_messages")(completion * 2) == [message] * 2


def test_extract_fn_may_be_reassigned():
    parser = fp.ThinkParser()
    parser.extract_fn = str.upper
    assert parser.parse_answer("</think>a") == parser.pipeline("</think>a") == "A"


def test_a_subclass_is_heeded():
    class Twice(fp.Parser):
        def __init__(self):
            self.times = 2
            super().__init__(self.repeat)

        def repeat(self, text):
            return text * self.times

        def parse(self, text):
            return [super().parse(text)]

    class FirstTurn(fp.Parser):
        def get_assistant_messages(self, completion):
            return super().get_assistant_messages(completion)[:1]

    class AnyCase(fp.XMLParser):
        def parse(self, text, strip=True, last=False):
            return super().parse(text.lower(), strip, last)

    assert Twice().parse_answer([assistant("a")]) == ["aa"]
    assert FirstTurn().parse_answer([assistant("a"), assistant("b")]) == "a"
    assert AnyCase(["answer"]).parse_answer([assistant("<ANSWER>A</ANSWER>")]) == "a"
    assert AnyCase(["answer"]).get_format_reward_func()("<ANSWER>A</ANSWER>") == pytest.approx(0.6)


def test_xml_parser_describes_and_writes_its_format():
    assert XML.get_fields() == ["plan", "answer"]
    assert XML.get_format_str().endswith("<[ answer | result ]>\n...\n</[ answer | result ]>")
    assert XML.format(plan="a", result=0) == "<plan>\na\n</plan>\n<answer>\n0\n</answer>"
    with pytest.raises(ValueError, match="'answer'"):
        XML.format(plan="a")


@pytest.mark.parametrize(
    ("fields", "error"),
    [([()], ValueError), (["a", "a"], ValueError), ([["a"]], TypeError), ([("a", 1)], TypeError)],
)
def test_bad_xml_fields_are_refused(fields, error):
    with pytest.raises(error, match="XMLParser"):
        fp.XMLParser(fields)


@pytest.mark.parametrize(
    ("function", "text", "expected"),
    [
        (fp.extract_boxed_answer, r"\boxed{ {a} }", " {a} "),
        (fp.extract_boxed_answer, r"\boxed{1} \boxed{2", r"\boxed{1} \boxed{2"),
        (lambda text: fp.extract_boxed_answer(text, strict=True), "none", ""),
        (fp.extract_hash_answer, "#### 1\n2 #### 3", "1\n2"),
        (fp.extract_hash_answer, " none ", " none "),
    ],
)
def test_the_old_functions_keep_their_quirks(function, text, expected):
    assert function(text) == expected


@pytest.mark.parametrize("make", [fp.Parser, fp.ThinkParser, lambda: fp.XMLParser(["answer"])])
def test_an_assigned_pipeline_is_run_and_anything_else_of_that_name_is_left_alone(make):
    parser, completion = make(), [assistant(r"</think><answer>\boxed{7}</answer>")]
    usual = parser.parse_answer(completion)
    parser.pipeline = fp.pipe(fp.reply_text, fp.boxed)
    assert parser.parse_answer(completion) == "7"
    parser.pipeline = lambda text: "a model of the user's own"
    assert parser.parse_answer(completion) == usual
    parser.pipeline = parser.extract_fn = fp.pipe(fp.unless_cut_off)
    assert parser.parse_answer(completion) == usual


def test_what_is_reassigned_after_a_parse_is_heeded():
    parser, xml = fp.Parser(), fp.XMLParser(["a", "answer"])
    completion = [assistant("<a>b</a>")]
    assert (parser.parse_answer(completion), xml.parse_answer(completion)) == ("<a>b</a>", None)
    parser.extract_fn, xml.answer_field = len, "a"
    assert (parser.parse_answer(completion), xml.parse_answer(completion)) == (8, "b")
    parser.parse = str.upper
    assert parser.parse_answer(completion) == "<A>B</A>"


def test_a_computed_extract_fn_is_asked_for_each_time():
    functions = [len]

    class Changing(fp.Parser):
        extract_fn = property(lambda self: functions[-1], lambda self, value: None)

    parser = Changing()
    assert parser.parse_answer("a") == 1
    functions.append(str.upper)
    assert parser.parse_answer("a") == "A"


def test_content_that_is_no_text_is_an_empty_reply():
    completion = [{"role": "assistant", "content": 1}]
    assert fp.Parser().parse_answer(completion) == ""
    assert fp.XMLParser(["answer"]).parse_answer(completion) is None
