"""Writes docs/commands.md from the commands themselves: `make reference`."""

from pathlib import Path

import click

from topicite.cli import topicite

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
INTRODUCTION = """# Commands

Written from the commands by `make reference`. Results go to standard output, progress and messages to
standard error. The exit code is 0 on success, 2 on a wrong call and 1 on any other failure.
"""


def sections(command, name, parent=None):
    context = click.Context(command, parent, name, terminal_width=100, **command.context_settings)
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    if isinstance(command, click.Group):
        for child in command.list_commands(context):
            yield from sections(command.get_command(context, child), child, context)


def reference():
    return "\n".join([INTRODUCTION, *sections(topicite, "topicite")])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
