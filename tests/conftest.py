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
