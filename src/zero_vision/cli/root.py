"""The command group, and the one place where failures become exit codes."""

import os
import sys
from importlib import import_module
from typing import Any

import click

from .._version import __version__
from ..errors import UnreadableError, UsageError, ZeroVisionError
from ..system.pillow import ignore_size_warning
from . import page
from .output import discard, flush_or_discard, prepare_streams, report_failure, warn
from .stopping import stopping_on_signals

# Each is a module of this package with a `command`, imported only when it is named.
SUBCOMMANDS = ("ocr", "see", "diff", "snap", "mcp", "doctor")


class _Zrv(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        command: click.Command = import_module(f".{cmd_name}", __package__).command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        word = args[0]
        if word not in SUBCOMMANDS and not ctx.resilient_parsing:
            if word.startswith(("http://", "https://")):
                raise UsageError(f"{word}: is not a command; to read a page, put --url before it")
            if os.path.lexists(word):
                raise UsageError(f"{word}: is not a command; to read it, put `ocr` before it")
        return super().resolve_command(ctx, args)


@click.group(
    cls=_Zrv,
    invoke_without_command=True,
    params=list(page.command.params),
    help=page.command.help,
    epilog=page.command.epilog,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="%(version)s")
@click.pass_context
def zrv(context: click.Context, /, **options: Any) -> None:
    if context.invoked_subcommand is None:
        context.invoke(page.command, **options)
        return
    for option in page.command.params:
        if context.get_parameter_source(str(option.name)) is click.core.ParameterSource.COMMANDLINE:
            raise UsageError(
                f"{option.opts[0]} before `{context.invoked_subcommand}` has no effect; "
                "put a subcommand's options after its name"
            )


def run(arguments: list[str]) -> int:
    prepare_streams()
    ignore_size_warning()
    try:
        with stopping_on_signals():
            return _reporting_failures(arguments)
    except BrokenPipeError:  # The reader has all it wanted.
        return 0
    except (OSError, MemoryError) as error:
        message = f"{str(error) or 'out of memory'}; check free space, memory and permissions"
        discard(sys.stdout)
        return report_failure(UnreadableError(message), as_json=False)
    finally:
        flush_or_discard()


def _reporting_failures(arguments: list[str]) -> int:
    as_json = "--json" in arguments
    try:
        return _dispatch(arguments)
    except click.ClickException as error:
        command = f"zrv {arguments[0]}" if arguments and arguments[0] in SUBCOMMANDS else "zrv"
        message = f"{error.format_message().rstrip('.')}; see {command} --help"
        return report_failure(UsageError(message), as_json=as_json)
    except ZeroVisionError as error:
        return report_failure(error, as_json=as_json)


def _dispatch(arguments: list[str]) -> int:
    # Not `zrv.main`, which prints a line on Ctrl-C and exits 1 on a closed pipe.
    if instruction := os.environ.get("_ZRV_COMPLETE"):
        from click.shell_completion import shell_complete

        return shell_complete(zrv, {}, "zrv", "_ZRV_COMPLETE", instruction)
    try:
        with zrv.make_context("zrv", list(arguments)) as context:
            subcommand = zrv.get_command(context, arguments[0]) if arguments else None
            _warn_of_repeats(subcommand or zrv, arguments)
            zrv.invoke(context)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    return 0


def _warn_of_repeats(command: click.Command, arguments: list[str]) -> None:
    """Click keeps the last value, so `--pages 1 --pages 3` would lose page 1 without a word."""
    flags = [argument.partition("=")[0] for argument in arguments]
    warn(
        f"{option.opts[0]} was given more than once; only the last one counts"
        for option in command.params
        if isinstance(option, click.Option)
        and not (option.is_flag or option.multiple)
        and flags.count(option.opts[0]) > 1
    )
