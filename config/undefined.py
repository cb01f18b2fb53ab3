"""Django draws a name that a template is not given as nothing. This has it log an error too."""

import logging
from collections.abc import Mapping, Sequence

from django.template import Context, VariableDoesNotExist


def report_undefined(record: logging.LogRecord) -> bool:
    """A filter for the debug record of each failed lookup.

    It is no mistake to ask a dictionary, a list or None for something that may not be there.
    """
    error = record.exc_info and record.exc_info[1]
    # The API's library looks its own values up in the same way, with no template.
    if not isinstance(error, VariableDoesNotExist) or "unknown" in (record.args or ()):
        return False
    holder = error.params[-1]
    if holder is None or isinstance(holder, Mapping | Sequence):
        return False
    where = "" if isinstance(holder, Context) else f" of a {type(holder).__name__}"
    record.msg, record.exc_info = f"Undefined variable '%s'{where} in %s", None
    record.levelno, record.levelname = logging.ERROR, "ERROR"
    return True
