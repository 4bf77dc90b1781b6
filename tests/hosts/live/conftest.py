"""Left to their defaults, the hosts reach for the network. These tests run where there is none."""

import os
import socket

import pytest

# Read when `huggingface_hub` is imported. TRL reports each trainer through it.
os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_TELEMETRY="1")


def pytest_runtest_setup(item):
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        pytest.skip("the hosts may start only where loopback is the one network: use unshare -rn")
