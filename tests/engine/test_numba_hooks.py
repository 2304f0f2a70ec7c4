"""The cache and Ctrl-C, tried on a tiny function that is compiled as every entry point is."""

import logging
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numba
import pytest
from numba.core import event
from numba.core.caching import IndexDataCacheFile

from spadeslib.cli.output import handle_errors
from spadeslib.engine import jit, numba_hooks

pytestmark = pytest.mark.usefixtures("compiled_engine")

ADDED = 0x1122334455667788


def tiny(number):
    return number + ADDED


def afresh():
    """The function as a new process would have it."""
    numba_hooks._log_once.cache_clear()
    return jit.compile_entry_point(tiny)


def compiles():
    function = afresh()
    assert function(1) == ADDED + 1
    return not function.stats.cache_hits


def is_ready():
    return jit.is_cached(tiny)


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch, caplog):
    monkeypatch.setitem(jit._PARAMETERS, tiny, (numba.int64,))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    numba.config.reload_config()
    caplog.set_level(logging.INFO, "spadeslib")
    yield
    monkeypatch.undo()
    numba.config.reload_config()


DAMAGE = {
    "empty": lambda _data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "text": lambda _data: b"not a cache",
}


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", [*DAMAGE, "missing"])
def test_a_damaged_cache_is_not_ready_and_is_compiled_again_once(tmp_path, suffix, damage):
    assert compiles()
    (file,) = tmp_path.rglob(f"*.{suffix}")
    if damage == "missing":
        file.unlink()
    else:
        file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert [is_ready(), compiles(), is_ready(), compiles()] == [False, True, True, False]


def test_machine_code_that_has_changed_is_never_run(tmp_path):
    assert compiles()
    (file,) = tmp_path.rglob("*.nbc")
    data = file.read_bytes()
    file.write_bytes(data.replace(ADDED.to_bytes(8, "little"), bytes(8)).replace(b"tiny", b"tinz"))
    assert [is_ready(), compiles(), compiles()] == [False, True, False]


def test_without_a_folder_for_the_cache_it_runs_and_says_so(monkeypatch, caplog):
    monkeypatch.setattr(numba_hooks._Checksummed, "_locator_classes", [])
    assert [compiles(), is_ready()] == [True, False]
    assert caplog.messages[-1].endswith("No cache can be written.")


def test_on_a_full_disk_it_runs_and_says_so_even_over_a_damaged_cache(
    tmp_path, monkeypatch, caplog
):
    def full(*_):
        raise OSError("No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(IndexDataCacheFile, "_save_data", full)
        assert [compiles(), is_ready()] == [True, False]
    assert caplog.messages[-1].endswith("compiled again: No space left on device")
    next(tmp_path.rglob("*.nbi")).write_bytes(b"")
    monkeypatch.setattr(IndexDataCacheFile, "_open_for_write", full)
    assert compiles()


def test_a_command_says_that_it_is_compiling_only_when_it_is(capsys):
    logging.getLogger("spadeslib").setLevel(logging.NOTSET)
    handle_errors(compiles)()
    out, err = capsys.readouterr()
    assert (out, err.count("Compiling"), err.count("This happens once")) == ("", 1, 1)
    handle_errors(compiles)()
    assert capsys.readouterr() == ("", "")


@contextmanager
def ctrl_c_in_a_finaliser(moment):
    """Python drops what a finaliser raises, as it does for LLVM's callbacks."""

    class Garbage:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    listener = event.RecordingListener()
    setattr(listener, moment, lambda _event: Garbage())
    with event.install_listener("numba:compile", listener):
        yield


@pytest.mark.parametrize(("moment", "finished"), [("on_start", False), ("on_end", True)])
def test_ctrl_c_stops_a_compilation_which_can_then_be_tried_again(moment, finished):
    handler = signal.getsignal(signal.SIGINT)
    with pytest.raises(KeyboardInterrupt), ctrl_c_in_a_finaliser(moment):
        afresh()
    assert is_ready() == finished
    assert signal.getsignal(signal.SIGINT) is handler
    assert afresh()(1) == ADDED + 1


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no XDG_CACHE_HOME")
@pytest.mark.parametrize("given", ["", "relative"])
def test_the_cache_is_never_in_the_current_folder(tmp_path, monkeypatch, given):
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    monkeypatch.setenv("XDG_CACHE_HOME", given)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    numba.config.reload_config()
    assert compiles()
    assert {file.parent for file in tmp_path.rglob("*.nb?")} == {
        tmp_path / "home/.cache/numba/spadeslib"
    }


def test_a_constant_that_has_changed_in_memory_is_compiled_again(monkeypatch):
    assert compiles()
    with monkeypatch.context() as patch:
        patch.setitem(globals(), "ADDED", 5)
        assert afresh()(1) == 6
    assert not compiles()


def test_any_thread_can_compile():
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(compiles).result()
