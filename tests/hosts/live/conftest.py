"""Left to their defaults, the hosts reach for the network. These tests stay on this machine."""

import os

import pytest

# Read when `huggingface_hub` is imported. TRL reports each trainer through it.
os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_TELEMETRY="1")


@pytest.fixture
def local_ray(monkeypatch, tmp_path):
    # Without this file, Ray asks the clouds' metadata servers where it is, even with no statistics.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("provider: {type: local}")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    # With this off, on any system, Ray takes loopback for its address and looks for no other.
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
