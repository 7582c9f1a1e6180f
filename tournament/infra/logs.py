"""Keeping one-time links out of the log."""

import logging


class NoSecrets(logging.Filter):
    """Django logs a failed request's path, which can hold a token. This puts its route there instead."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if request is not None:
            match = request.resolver_match
            record.msg = "%s /%s answered %s"
            record.args = (request.method, match.route if match else "…", getattr(record, "status_code", "?"))
        return True
