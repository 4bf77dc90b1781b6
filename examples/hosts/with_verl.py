"""A reward file for verl. Add these to the trainer's command:

reward.custom_reward_function.path=examples/hosts/with_verl.py
reward.reward_manager.source=importlib
reward.reward_manager.module.path=pkg://functional_parsers.hosts
reward.reward_manager.name=VerlRewardManager
"""

import functional_parsers as fp

compute_score = fp.hosts.for_verl(fp.Reward(fp.boxed, fp.math_match), details=True)

if __name__ == "__main__":
    print(compute_score("maths", r"<think>Half.</think> \boxed{\frac12}", "0.5"))
