"""Reach a target with given numbers, each used once. The model's arithmetic is never run."""

import functional_parsers as fp

reply = fp.Format("<think>{thought}</think>\n<answer>{equation}</answer>")
equation_of = reply.field("equation")
OPERATORS = str.maketrans("+-*/()", "      ")


def solves(equation, puzzle):
    """The reference is a dict of the `numbers` and the `target`."""
    used = equation.translate(OPERATORS).split()
    # Without this, 2**3 would be a power, and 2(3) a product.
    steps = "".join(equation.split()).replace("(", "").replace(")", "").translate(OPERATORS)
    is_fair = sorted(used) == sorted(map(str, puzzle["numbers"])) and steps.split(" ") == used
    return is_fair and fp.math_match(equation, puzzle["target"])


reward = fp.weighted(solved=(fp.Reward(equation_of, solves), 1.0), format=(reply.reward(), 0.1))

if __name__ == "__main__":
    text = reply.write({"thought": "Five fours are twenty.", "equation": "(2 + 3) * 4"})
    print(reward.grade(text, {"numbers": [2, 3, 4], "target": 20}))
