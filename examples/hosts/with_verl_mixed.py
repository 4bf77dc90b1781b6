"""A reward file for verl, on data that mixes maths, multiple choice and search."""

import functional_parsers as fp

PENALTIES = {"wrong": -0.5, "no_answer": -1}
REWARDS = {
    "maths": fp.Reward(fp.boxed, fp.math_match, scores=PENALTIES),
    "quiz": fp.Reward(fp.choice, scores=PENALTIES),  # from `extra_info`
    "search": fp.Reward(fp.Tag("answer"), fp.token_f1),
}

compute_score = fp.hosts.for_verl(fp.Route("data_source", REWARDS), details=True)

if __name__ == "__main__":
    print(compute_score("quiz", "It is Oslo.", "B", {"options": ["Rome", "Oslo"]}))
