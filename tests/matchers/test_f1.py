import pickle

import pytest

from functional_parsers import Reward, Tag, load, token_f1


@pytest.mark.parametrize(
    ("answer", "reference", "score"),
    [
        ("the red fox", "red hen", 0.5),
        ("Red, FOX!", "a red fox", 1.0),
        ("fox red", "red fox", 1.0),
        ("red red red", "red fox", 0.4),
        ("red-fox", "red fox", 0.0),
        ("“fox”", "fox", 0.0),
        ("theory", "the ory", 0.0),
        ("red fox", ["hen", "red hen", "red fox cub"], 0.8),
        ("", "fox", 0.0),
        ("the", "", 0.0),
        (1969, "July 1969", 2 / 3),
    ],
)
def test_the_score_is_squads(answer, reference, score):
    assert token_f1(answer, reference) == pytest.approx(score)


def test_a_reward_pays_the_score_and_fails_on_a_dict():
    reward = Reward(Tag("a"), token_f1)
    assert reward("<a>the red fox</a>", "red hen") == 0.5
    assert reward.grade("<a>fox</a>", {"text": "fox"}).status == "failed"


def test_it_prints_loads_and_pickles_by_its_name():
    reward = Reward(Tag("a"), token_f1)
    assert repr(reward) == "Reward(Tag('a'), token_f1)"
    assert load(repr(reward)) == pickle.loads(pickle.dumps(reward)) == reward
