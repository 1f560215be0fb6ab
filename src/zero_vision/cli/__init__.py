"""The `zrv` command: a thin front end over the library."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

# Imports and a PDF's characters make many objects, and no cycles for the collector to find.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # The last collections would take a tenth of a short run.
    # Otherwise the idle threads of NumPy and OpenCV spin for longer than a picture takes to read.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if Path(sys.argv[0]).stem == "snap":
        arguments.insert(0, "snap")
    try:
        from .root import run

        sys.exit(run(arguments))
    except KeyboardInterrupt:
        sys.exit(130)
    except (ImportError, RuntimeError) as error:
        if isinstance(error.__cause__, KeyboardInterrupt):  # Ctrl-C in the middle of an import.
            sys.exit(130)
        raise


def serve() -> NoReturn:
    main(["mcp", *sys.argv[1:]])
