"""The `topicite` command. Each subcommand is the `command` of the module with its name."""

import os
import sys
from importlib import import_module
from typing import Any

import click

from topicite import progress
from topicite.cli.console import progress_bar
from topicite.errors import TopiciteError

# In the order of `--help`. These modules import anything heavy inside their functions.
_MODULE_OF = {
    "demo": "demo",
    "recommend": "recommend",
    "build": "build",
    "search": "search",
    "evaluate": "evaluate",
    "import": "import_",
    "fetch": "fetch",
    "topics": "topics",
    "serve": "serve",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return (
            import_module(f"topicite.cli.{_MODULE_OF[cmd_name]}").command if cmd_name in _MODULE_OF else None
        )

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with progress.reporting_to(progress_bar):
                return super().invoke(ctx)
        except TopiciteError as error:
            raise click.ClickException(str(error)) from error
        except MemoryError as error:
            raise click.ClickException("Out of memory. Give less input, or ask for fewer topics.") from error
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except OSError as error:
            raise click.ClickException(
                f"{error.filename or 'The output'}: {error.strerror or error}."
            ) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="topicite")
def topicite() -> None:
    """Find the references that a draft needs, and the topics of any collection of texts. Offline."""


def main() -> None:
    if sys.getfilesystemencoding() == "ascii":  # in which Python cannot even name Gödel.tex
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    # Always buffered: under `python -u`, a write that is cut short would pass in silence.
    sys.stdout = open(sys.stdout.fileno(), "w", encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
    sys.stderr.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    topicite()
