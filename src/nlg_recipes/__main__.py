"""The entry point of `nlg` and of `python -m nlg_recipes`."""

import gc
import os
import signal


def main() -> None:
    # While modules load, and while Python shuts down, a KeyboardInterrupt would end in a traceback.
    previous = signal.getsignal(signal.SIGINT)
    leave_at_once = (lambda *_: os._exit(130)) if callable(previous) else previous  # a background job ignores it
    signal.signal(signal.SIGINT, leave_at_once)
    gc.disable()  # imports make many objects and little garbage
    from nlg_recipes import cli

    gc.freeze()
    gc.enable()
    try:
        signal.signal(signal.SIGINT, previous)
        cli.main()
    finally:
        signal.signal(signal.SIGINT, leave_at_once)


if __name__ == "__main__":
    main()
