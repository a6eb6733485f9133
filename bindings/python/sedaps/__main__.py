"""The `sedaps` command, which `python -m sedaps` also runs."""

import os
import signal
import sys

from . import _native


def main() -> int:
    """Run the command line of this process, as the binary would, and give its exit code."""
    # Python's handler would only make a note of Ctrl-C. If it was ignored at the start, it stays ignored.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        # A closed standard stream gets the null device, or else the next file to be opened would take its place.
        while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
            pass
        os.close(descriptor)
    return _native.command(["sedaps", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
