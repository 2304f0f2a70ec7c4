"""Ctrl-C while numba compiles.

Python drops an exception that is raised in a finaliser or in a callback from LLVM, which is where
the signal often lands. So the signal is held, and handled between two of the compiler's passes.
"""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from numba.core import event
from numba.core.compiler_lock import global_compiler_lock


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
    """Let Ctrl-C stop a compilation."""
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
