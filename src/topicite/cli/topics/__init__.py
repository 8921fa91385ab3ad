"""`topicite topics`: one file a subcommand."""

import click

from topicite.cli.topics import choose, export, fit, infer, show, simulate


@click.group("topics", commands=[module.command for module in (fit, show, infer, choose, simulate, export)])
def command() -> None:
    """Find the topics of any collection of texts."""
