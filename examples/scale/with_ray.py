"""Grade with Ray Data. For a cluster, give `ray.init` its address and read rows from files."""

import os
import tempfile
from pathlib import Path
from typing import Any

import functional_parsers as fp

reward = fp.Reward(fp.boxed, fp.math_match)
ROWS = [
    {"completion": [{"role": "assistant", "content": r"\boxed{\frac12}"}], "answer": "0.5"},
    {"completion": [{"role": "assistant", "content": r"\boxed{\sum_{k=1}^3 k}"}], "answer": "7"},
] * 100


def graded(batch: dict[str, Any]) -> dict[str, list[float]]:
    return {"score": list(map(reward, batch["completion"], batch["answer"]))}


def stay_on_this_machine() -> None:
    """Left alone, Ray reports its use, and asks the clouds' metadata servers where it is."""
    home = Path(tempfile.mkdtemp())
    (home / "ray_bootstrap_config.yaml").write_text("provider: {type: local}")
    os.environ.update(
        HOME=str(home), RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0"
    )


if __name__ == "__main__":
    stay_on_this_machine()
    import ray

    ray.init(address="local", include_dashboard=False, _node_ip_address="127.0.0.1")
    print(ray.data.from_items(ROWS).map_batches(graded).sum("score"), "of", len(ROWS))
