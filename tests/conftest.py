"""What makes every run of the tests alike."""

import os
import signal
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, settings

import spadeslib as sp
from spadeslib.strategy.search import rollouts

# A shell starts a background job with Ctrl-C ignored, which the tests' children would inherit.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

# Otherwise each of the tests' many child processes would compile the whole source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.differing_executors],
)
# It has 20 times the usual 100 examples, and so each test's own count is multiplied by 20.
settings.register_profile(
    "explore", settings.get_profile("seeded"), derandomize=False, max_examples=2000, print_blob=True
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    # These go first, so that one worker compiles the engine while another runs the other tests.
    items.sort(key=lambda item: "compiled_engine" not in item.fixturenames)


@pytest.fixture(scope="session")
def compiled_engine():
    """For tests of the engine, and of figures that take more games than Python can soon play."""
    sp.warm_up()


# On the few systems that numba has no wheel for, whatever needs the compiled engine cannot run.
if not find_spec("numba"):
    collect_ignore_glob = [
        "*/test_compiled.py",
        "*/test_fingerprint.py",
        "*/test_loading.py",
        "*/test_numba_hooks.py",
        "test_documentation.py",
    ]

    @pytest.fixture(autouse=True)
    def skip_the_search(monkeypatch):
        reason = "without numba the search takes seconds for each decision"
        monkeypatch.setattr(rollouts, "search", lambda *_: pytest.skip(reason))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call():
        try:
            return (yield)
        except ModuleNotFoundError as error:
            if error.name == "numba":
                pytest.skip("numba is not installed")
            raise
