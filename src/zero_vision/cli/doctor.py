"""`zrv doctor`: what is usable here, and the fix for what is not."""

import click

from .options import json_option
from .output import print_json, print_text

EXAMPLES = """\b
Examples:
  zrv doctor
  zrv doctor --json
"""


@click.command(epilog=EXAMPLES)
@json_option
def command(as_json: bool) -> None:
    """Check the config, engines, browser and capture tools. It contacts no cloud."""
    from ..api.diagnose import diagnose

    diagnosis = diagnose()
    if as_json:
        print_json(diagnosis.to_dict())
        return
    width = max(len(check.name) for check in diagnosis.checks)
    lines = [
        f"{'ok' if check.ok else 'no'}  {check.name:{width}}  {check.detail}"
        for check in diagnosis.checks
    ]
    privacy = [f"Pixels leave this machine: {route}." for route in diagnosis.leaves_machine]
    print_text("\n".join([*lines, "", *(privacy or ["Nothing is set to leave this machine."])]))
