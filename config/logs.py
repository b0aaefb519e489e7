import logging

from games.services.errors import OUTAGES


class BriefOutages(logging.Filter):
    """A lost database or a full disk fails every request, and a line for each is enough."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and isinstance(error := record.exc_info[1], OUTAGES):
            cause = " ".join(str(error).split())
            record.msg, record.args, record.exc_info = f"{record.getMessage()}: {cause}", (), None
        return True
