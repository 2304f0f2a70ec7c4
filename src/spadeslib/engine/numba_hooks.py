"""What is added to numba's compiler: a disk cache that survives damage, and Ctrl-C."""

import hashlib
import logging
import pickle
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core import config, event
from numba.core.caching import CompileResultCacheImpl, FunctionCache, NullCache, _CacheLocator
from numba.core.compiler_lock import global_compiler_lock
from numba.core.serialize import dumps
from numba.misc.appdirs import user_cache_dir

_log = logging.getLogger(__name__)


class Cache(NullCache):
    """Loads and saves one function's compiled code, and tolerates any failure of the disk cache."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._disk: Any = NullCache()
        with suppress(RuntimeError, OSError):  # No folder for a cache is writable.
            self._disk = _CheckedCache(function)  # type: ignore[no-untyped-call]

    def is_ready(self) -> bool:
        """Whether the cache holds code with a valid checksum."""
        with suppress(Exception):
            files = self._disk._cache_file
            return any(_verify_checksum(*files.load(key)) for key in files._load_index())
        return False

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """The code, or None to have it compiled."""
        code = None
        try:
            code = self._disk.load_overload(sig, target_context)
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self._disk.flush()
        if code is None:
            once = "This happens once." if self._disk.cache_path else "No cache can be written."
            _log_once(f"Compiling the engine, which can take half a minute. {once}")
        return code

    def save_overload(self, sig: Any, cres: Any) -> None:
        """Save the code, or log why it cannot be saved."""
        try:
            self._disk.save_overload(sig, cres)
        except Exception as error:
            _log_once(f"The engine could not be cached, and will be compiled again: {error}")


class _Locator(_CacheLocator):
    """Where the cache is. A function's name holds its whole key, so its file plays no part.

    numba's own write beside the source, which outlasts ``pip uninstall``, and go by the file.
    """

    @classmethod
    def from_function(cls, _function: Any, _file: str) -> "_Locator":
        locator = cls()
        locator.ensure_cache_path()  # type: ignore[no-untyped-call]
        return locator

    def get_cache_path(self) -> str:
        usual = Path(user_cache_dir("numba", appauthor=False))
        # An empty or relative XDG_CACHE_HOME is to be ignored, and numba does not.
        usual = usual if usual.is_absolute() else Path.home() / ".cache" / "numba"
        return str(Path(config.CACHE_DIR or usual, "spadeslib"))  # type: ignore[attr-defined]

    def get_source_stamp(self) -> int:
        return 0

    def get_disambiguator(self) -> str:
        return "0"


class _Checksummed(CompileResultCacheImpl):
    """Adds a checksum, since damaged code can still unpickle and then crash or go wrong."""

    _locator_classes = (_Locator,)  # type: ignore[assignment]

    def reduce(self, cres: Any) -> tuple[bytes, bytes]:
        code = dumps(super().reduce(cres))  # type: ignore[no-untyped-call]
        return code, hashlib.sha256(code).digest()

    def rebuild(self, target_context: Any, payload: tuple[bytes, bytes]) -> Any:
        code = pickle.loads(_verify_checksum(*payload))
        return super().rebuild(target_context, code)  # type: ignore[no-untyped-call]


class _CheckedCache(FunctionCache):
    _impl_class = _Checksummed


def _verify_checksum(code: bytes, checksum: bytes) -> bytes:
    if hashlib.sha256(code).digest() != checksum:
        raise ValueError("the cached code is damaged")
    return code


@cache
def _log_once(notice: str) -> None:
    _log.info(notice)


class _HeldSignals(event.Listener):
    def __init__(self, handler: Callable[..., object]) -> None:
        self._handler = handler
        self._held: list[tuple[Any, ...]] = []

    def hold(self, *arguments: Any) -> None:
        self._held.append(arguments)

    def release(self, _event: object = None) -> None:
        if self._held:
            self._handler(*self._held.pop())

    on_start = on_end = release


@contextmanager
def interruptible() -> Iterator[None]:
    """Let Ctrl-C stop a compilation.

    Python drops an exception that is raised in a finaliser or in a callback from LLVM, where the
    signal often arrives. So the signal is held, and handled between two of the compiler's passes.
    """
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    signals = _HeldSignals(handler)
    # With the lock, every pass is this thread's.
    with global_compiler_lock, event.install_listener("numba:run_pass", signals):
        signal.signal(signal.SIGINT, signals.hold)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, handler)
            signals.release()
