import pytest

from functional_parsers import Items, explain, items


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("- red\n- dark blue\r\n* green", "red|dark blue|green"),
        ("Three:\n\n1. **Alpha**\n2. Beta\n\n3. Gamma\n\nHope it helps!", "Alpha|Beta|Gamma"),
        ("1. a\n1. b", "a|b"),
        ("1. a\n2. b\n\n1. c\n2. d", "c|d"),
        ("1. a 2. b 3. c", "a|b|c"),
        ("(a) x\n(b) y", "x|y"),
        ("- a\n  and more\n- b", "a\n  and more|b"),
        ("- a\n- b\n\nWell, that is all there is to say here", "a|b"),
        ("- a\n- b\n(see above)", "a|b"),
        ("- a\n- b\n\nWrong answers:\n- c\n- d", "a|b"),
        ("red", "red"),
        ("Paris.", "Paris"),
        ("red, green, and blue", "red|green|blue"),
        ("red, green and blue.", "red|green|blue"),
        ("salt and pepper", "salt and pepper"),
        ("Washington, D.C.; Oslo, Norway", "Washington, D.C.|Oslo, Norway"),
        ("1,200; 3,400", "1,200|3,400"),
        ("1,200", "1,200"),
        ("1,2,300", "1|2|300"),
        ("1.5, 2.5.", "1.5|2.5"),
        ("-5, -3", "-5|-3"),
        ("(1, 2), f(3, 4)", "(1, 2)|f(3, 4)"),
        ("O'Neill, 'a, b', D'Arcy", "O'Neill|a, b|D'Arcy"),
        ("**a, b**", "a|b"),
        ("**a**, `b`", "a|b"),
        ("苹果、香蕉，橙子", "苹果|香蕉|橙子"),
        ("Star Wars: A New Hope, Alien", "Star Wars: A New Hope|Alien"),
        ("red\ngreen\nblue", "red|green|blue"),
        ("Paris, France\nRome, Italy", "Paris, France|Rome, Italy"),
        ("a, b,\nc, d", "a|b|c|d"),
        ("[100,200,300]", "100|200|300"),
        ('```json\n[\n  "a, b",\n  "caf\\u00e9"\n]\n```', "a, b|café"),
        ("[salt and pepper, this or that]", "salt and pepper|this or that"),
        ("[[1,2],[3,4]]", "[1,2]|[3,4]"),
        (r"$\{1, 2\}$", "1|2"),
        ("(a, b, c)", "a|b|c"),
        ("1. Think.\n2. Check.\n\n**Final answer:** a, b", "a|b"),
        ("1. Think.\n2. Check.\nSo the fruits are apple and fig.", "apple|fig"),
        ("The primary colours are red, yellow and blue.", "red|yellow|blue"),
        ("Sure! Here you go: red, green.", "red|green"),
        ("Colours: red, green", "red|green"),
        ("Let me think.\nred, green\nHope that helps!", "red|green"),
    ],
)
def test_reads_the_items(text, listed):
    assert items(text) == tuple(listed.split("|"))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "the text is empty"),
        ("[a, b", "the list was never closed"),
        ("[x, y]\nNo, wait:\n[a,\n b", "the list was never closed"),
        ("red, green or blue", 'the items are joined by "or"'),
        ("The answer is not a, b", "the reply denies or only supposes the answer that it names"),
        ("I'm sorry, I cannot help", "the reply declines to answer"),
        ("I don't know.", "the reply declines to answer"),
        ("Hmm. Let me see. What a day.", "there is no list"),
        ("Hmm.\nLet me see.", "there is no list"),
    ],
)
def test_says_why_there_is_no_list(text, reason):
    trace = explain(items, text)
    assert (trace.value, trace.reason) == (None, reason)


def test_an_empty_list_is_an_answer():
    assert items("[]") == ()


def test_a_separator_is_all_that_parts_the_items():
    assert Items("|")(" a, b | c or d |") == ("a, b", "c or d")
    with pytest.raises(ValueError, match="must not be empty"):
        Items("")


def test_pick_chooses_among_lists_and_the_span_is_the_list():
    text = "First:\n- a\n- b\nThen:\n[c, d]\nDone."
    assert Items(pick="all")(text) == (("a", "b"), ("c", "d"))
    assert text[slice(*explain(Items(pick="first"), text).span)] == "- a\n- b"


@pytest.mark.parametrize(
    "text",
    [
        "The set includes:\n- x\n- y",
        '"x", "y"',
        "I tried:\n- a\n- b\n\nFinal answer:\n```\nx\ny\n```",
        "- x\n- y\n\nPerhaps you would like more of them.",
    ],
)
def test_a_list_is_the_replys_own_unless_it_is_quoted_from_another(text):
    assert items(text) == ("x", "y")
