"""One turn of a ReAct agent: it acts or it answers, and must not invent what the tool said."""

from typing import Literal

import functional_parsers as fp


def observes_nothing(text):
    return "Observation:" not in text


own = fp.ensure(observes_nothing, reason="it invents an observation")
act = fp.Format(
    "Thought: {thought}\nAction: {tool}\nAction Input: {input}",
    thought=own,
    tool=Literal["search", "calculate"],
    input=dict,
)
turn = act | fp.Format("Thought: {thought}\nFinal Answer: {answer}", thought=own, answer=own)
accuracy = fp.Reward(turn.field("answer"), fp.phrase_match)
reward = fp.weighted(
    accuracy=(fp.gated(accuracy, by=turn.reward()), 1.0), format=(turn.reward(), 0.2)
)

if __name__ == "__main__":
    text = 'Thought: I should look.\nAction: search\nAction Input: {"for": "Norway"}'
    print(turn(text), turn.reward().grade(f"{text}\nObservation: Oslo").reason, sep="\n")
