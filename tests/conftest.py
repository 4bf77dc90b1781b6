import gc

import pytest
from hypothesis import HealthCheck, settings

from .effort import QUICK_EXAMPLES, THOROUGH_EXAMPLES

settings.register_profile(
    "quick",
    max_examples=QUICK_EXAMPLES,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
# CI draws these, with --hypothesis-profile thorough.
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=THOROUGH_EXAMPLES)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """The SDKs that the tests import are a great many objects, which never become garbage."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()
