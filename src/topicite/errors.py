"""Failures that a user can act on. Each message names the file, the place and the cure."""


class TopiciteError(Exception):
    """The base of every error that the command prints as one message, without a traceback."""


class InputError(TopiciteError, ValueError):
    """A file, a matrix or a setting cannot be used as it is."""


class StorageError(TopiciteError):
    """A saved library or model is damaged, of another kind, or from a newer release."""


class MissingExtraError(TopiciteError, ImportError):
    """A feature needs packages that the core install leaves out."""

    @classmethod
    def naming(cls, extra: str, feature: str) -> "MissingExtraError":
        return cls(
            f'{feature} needs the "{extra}" extra: run pip install ".[{extra}]" in the topicite folder.'
        )
