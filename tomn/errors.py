"""Errors that name the input, the cause and the remedy."""


class TomnError(Exception):
    """Anything that the caller can put right. The message is one line."""


class SettingError(TomnError, ValueError):
    """A wrong argument: a domain, zone, date order or reference time that tomn cannot use."""


class DataError(TomnError, ValueError):
    """A document or corpus that cannot be read, or cannot be trained on."""


class ModelError(TomnError):
    """A model file that is missing, damaged or too new."""


class MissingReferenceTimeWarning(UserWarning):
    """A value holds X because the text came with no reference time."""
