"""Grade on every core. A reward pickles, so any process can run it."""

import multiprocessing

import functional_parsers as fp

reward = fp.Reward(fp.boxed, fp.math_match)
ROWS = [(r"\boxed{\frac12}", "0.5"), (r"\boxed{3}", "4"), (r"\boxed{\sum_{k=1}^3 k}", "6")] * 100

if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        print(sum(pool.starmap(reward, ROWS)), "of", len(ROWS))
