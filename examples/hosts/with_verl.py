"""A reward file for verl. Give the trainer `reward.custom_reward_function.path=` this file."""

import functional_parsers as fp

compute_score = fp.hosts.for_verl(fp.Reward(fp.boxed, fp.math_match), details=True)

if __name__ == "__main__":
    print(compute_score("maths", r"<think>Half.</think> \boxed{\frac12}", "0.5"))
