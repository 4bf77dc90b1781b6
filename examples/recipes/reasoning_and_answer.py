"""Reasoning and an answer in tags, with credit that grows as the format is learnt."""

import functional_parsers as fp

reply = fp.Format("<think>{thought}</think>\n<answer>{answer}</answer>")
accuracy = fp.Reward(reply.field("answer"), fp.math_match)
reward = fp.weighted(accuracy=(accuracy, 1.0), format=(reply.reward(partial=True), 0.2))

if __name__ == "__main__":
    print(reply.instruction)
    print(reward.grade("<think>Half of one.</think>\n<answer>1/2</answer>", "0.5"))
