"""`zrv mcp`: serve the readers to an agent."""

import gc
import sys
from typing import Any

import click

from .output import warn

EXAMPLES = """\b
Examples:
  claude mcp add --scope user zrv -- zrv mcp
  codex mcp add zrv -- zrv mcp --max-chars 8000
"""


@click.command(epilog=EXAMPLES)
@click.option(
    "--max-chars",
    type=click.IntRange(min=1),
    metavar="N",
    help="The longest result that this host takes. Default: `mcp.maxChars`, or 24000.",
)
@click.option("--port", type=int, metavar="N", help="Chrome's debug port.")
@click.option("--host", metavar="HOST", help="Chrome's host, if it is not this machine.")
def command(**options: Any) -> None:
    """Serve the readers as MCP tools, over stdin and stdout. An agent's host starts this."""
    if sys.stdin.isatty():
        warn(["waiting for an MCP host, which should start this itself; see zrv mcp --help"])
    gc.disable()  # Until the server runs: importing makes many objects and no garbage.
    from ..mcp.service import Service
    from ..mcp.stdio import Pipes

    service, pipes = Service(**options), Pipes()
    from ..mcp.server import serve  # Only after the greeting, as it loads the SDK.

    serve(service, pipes)
