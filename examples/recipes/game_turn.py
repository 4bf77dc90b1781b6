"""A turn of poker: read the move, or tell the model what was wrong and let it try again."""

from dataclasses import dataclass

import functional_parsers as fp


@dataclass(frozen=True)
class Bet:
    chips: int

    def __post_init__(self):
        if self.chips < 1:
            raise ValueError("a bet is at least 1 chip")


@dataclass(frozen=True)
class Fold:
    pass


bet = fp.Format("[bet {chips}]", ignore_case=True).into(Bet)
move = bet | fp.Format("[fold]", ignore_case=True).into(Fold)


def take_turn(model, messages, tries=2):
    """`model` takes the messages so far, and gives its reply. With no move, the player folds."""
    for _ in range(tries):
        reply = model(messages)
        if (told := fp.feedback(move, reply)) is None:
            return move(reply)
        said = {"role": "assistant", "content": reply}
        messages = [*messages, said, {"role": "user", "content": told}]
    return Fold()


if __name__ == "__main__":
    replies = iter(["With [Ah, Kd] I [bet lots].", "Sorry. I [Bet 1,000]."])

    def scripted(messages):
        print(messages[-1]["content"])
        return next(replies)

    print(take_turn(scripted, [{"role": "user", "content": "You hold [Ah, Kd]. Your move."}]))
