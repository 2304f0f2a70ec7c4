"""What makes every run of the tests alike."""

import signal
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, settings

# A shell starts a background job with Ctrl-C ignored, which the tests' children would inherit.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.differing_executors],
)
settings.register_profile(
    "explore", settings.get_profile("seeded"), derandomize=False, max_examples=2000
)
settings.load_profile("seeded")

# On the few systems that numba has no wheel for, the tests of the compiled engine cannot run.
if not find_spec("numba"):
    collect_ignore_glob = ["*/test_engines.py", "*/test_compiling.py"]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call():
        try:
            return (yield)
        except ModuleNotFoundError as error:
            if error.name == "numba":
                pytest.skip("numba is not installed")
            raise
