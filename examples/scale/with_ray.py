"""Grade with Ray Data. For a cluster, give `ray.init` its address and read rows from files."""

from typing import Any

import ray

import functional_parsers as fp

reward = fp.Reward(fp.boxed, fp.math_match)
ROWS = [
    {"completion": [{"role": "assistant", "content": r"\boxed{\frac12}"}], "answer": "0.5"},
    {"completion": [{"role": "assistant", "content": r"\boxed{\sum_{k=1}^3 k}"}], "answer": "7"},
] * 100


def graded(batch: dict[str, Any]) -> dict[str, list[float]]:
    return {"score": list(map(reward, batch["completion"], batch["answer"]))}


if __name__ == "__main__":
    ray.init(address="local", include_dashboard=False, _node_ip_address="127.0.0.1")
    print(ray.data.from_items(ROWS).map_batches(graded).sum("score"), "of", len(ROWS))
