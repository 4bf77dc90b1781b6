"""One turn of a ReAct agent: it acts or it answers, and must not invent what the tool said."""

from typing import Literal

import functional_parsers as fp

act = fp.Format(
    "Thought: {thought}\nAction: {tool}\nAction Input: {input}",
    tool=Literal["search", "calculate"],
    input=dict,
)
turn = act | fp.Format("Thought: {thought}\nFinal Answer: {answer}")
accuracy = fp.Reward(fp.pipe(turn, fp.Key("answer")), fp.phrase_match)
reward = fp.weighted(accuracy=(accuracy, 1.0), format=(turn.reward(), 0.2))

if __name__ == "__main__":
    text = 'Thought: I should look.\nAction: search\nAction Input: {"for": "Norway"}'
    print(turn(text), turn.reward().grade(f"{text}\nObservation: Oslo").reason, sep="\n")
