"""Messages that name the running command's options as the user types them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import click
from click.core import ParameterSource

from topicite.errors import InputError

_PYTHON_NAME = re.compile(r"\b([a-z]+_[a-z_]+\b|[a-z]+(?==))(=?)")
"""Such as max_iter or thin=; any other word is prose."""


def flags_of(names: set[str]) -> str:
    parameters = click.get_current_context().command.params
    return ", ".join(
        "/".join([each.opts[-1], *each.secondary_opts]) for each in parameters if each.name in names
    )


def typed() -> set[str]:
    """The parameters that are on the command line."""
    context = click.get_current_context()
    return {
        name
        for name, value in context.params.items()
        if value != () and context.get_parameter_source(name) is ParameterSource.COMMANDLINE
    }


def refuse(names: set[str], reason: str) -> None:
    if flags := flags_of(typed() & names):
        raise click.UsageError(f"{reason} Leave out {flags}.")


@contextmanager
def naming_options() -> Iterator[None]:
    """Reword an estimator's or a simulator's complaint about its parameters."""

    def as_option(found: re.Match[str]) -> str:
        flag = flags_of({found[1]})
        return flag + found[2].replace("=", " ") if flag else found[0]

    try:
        yield
    except InputError as error:
        raise InputError(_PYTHON_NAME.sub(as_option, str(error))) from error
