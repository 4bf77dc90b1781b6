import re
from pathlib import Path

import pytest

import functional_parsers as fp
from functional_parsers import prose
from functional_parsers.core._step import step
from functional_parsers.languages import LANGUAGES, english
from functional_parsers.prose._kind import Kind, Mention
from functional_parsers.prose._reading import ProseStep
from functional_parsers.text._lexicon import phrase

FOLDER = Path(prose.__file__).parent


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.__name__[-8:])
def test_a_language_has_only_keys_that_english_explains(language):
    assert set(language.PHRASES) <= set(english.PHRASES)
    assert set(language.WORDS) <= set(english.WORDS)


@pytest.mark.parametrize("key", english.PHRASES)
def test_every_phrase_compiles_and_matches_no_ordinary_letter(key):
    assert not re.fullmatch(re.sub("[«»]", "", phrase(key)), "q")
    assert not re.search(r"\{\d+, |\\w\(\d", phrase(key)), "a repeat is mistyped"


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.py")), ids=lambda path: path.name)
def test_no_chinese_japanese_or_korean_word_is_outside_its_table(path):
    assert not re.findall("[\u3040-\ud7a3]", path.read_text("utf-8"))


@pytest.mark.parametrize("path", sorted(FOLDER.glob("weights/*")), ids=lambda path: path.name)
def test_weights_are_sorted_and_small(path):
    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
    names = [line.split("\t")[0] for line in lines]
    assert names == sorted(set(names))
    assert path.stat().st_size < 100_000


@pytest.mark.parametrize(
    "reply",
    [
        "Luis tenía 30 euros y gastó 16. Por lo tanto, le quedan 14 euros después de 3 días.",
        "Luc avait 30 euros et en dépense 16. Donc il reste 14 euros après 3 jours.",
        "Lukas hatte 30 Euro und zahlt 16. Somit bleiben 14 Euro nach 3 Tagen.",
        "У Луки было 30 рублей, он потратил 16. Значит, осталось 14 рублей.",
        "小红有30元，花了16元。因此，3天后她还剩14元。",
        "30円から16円使いました。よって、残りは14円です。",
        "30원에서 16원을 썼습니다. 그러므로 남은 돈은 14원입니다.",
    ],
)
def test_other_languages_are_ranked_by_the_same_features(reply):
    assert fp.number(reply) == 14


class Colours(Kind[str]):
    missing = "the reply names no colour"

    def mentions(self, reply, start, end, stated):
        found = re.compile(r"\b(?:red|blue)\b").finditer(reply.lower, start, end)
        return [Mention(colour[0], *colour.span()) for colour in found]


@step
class Colour(ProseStep[str]):
    _kind = Colours()


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("The answer is **red**. Blue would fade.", "red"),
        ("It is not blue. So it is red.", "red"),
        ('It says "the answer is blue". I think it is red.', "red"),
        ("It is blue. Oops, it is red.", "red"),
        ("It is red or blue.", None),
        ("I can't tell if it is red.", None),
        ("We mix in red, and then the", None),
    ],
)
def test_a_kind_needs_only_its_mentions(reply, expected):
    assert Colour()(reply) == expected
