"""Logging configuration. Only the CLI installs a handler: the libraries just create loggers."""

import logging

from paragone_cli.terminal import print_message

PACKAGES = ("paragone", "paragone_ingest", "paragone_graphql")
REQUEST_LOGGER = "paragone_graphql.requests"
LOG_FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"


class TerminalHandler(logging.Handler):
    """Writes sanitized records to the current `sys.stderr`, which a progress bar redirects."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            print_message(self.format(record), to_stderr=True)
        except OSError:
            self.handleError(record)


def configure_logging() -> None:
    """Log Paragone's warnings and errors to standard error."""
    handler = TerminalHandler()
    handler.setFormatter(logging.Formatter(LOG_FORMAT))
    for package in PACKAGES:
        logging.getLogger(package).addHandler(handler)


def enable_verbose_logging(is_verbose: bool) -> None:
    """Log at every level. Dependencies stay quiet, since their logs can contain credentials."""
    if is_verbose:
        for package in PACKAGES:
            logging.getLogger(package).setLevel(logging.DEBUG)


def enable_request_log() -> None:
    logging.getLogger(REQUEST_LOGGER).setLevel(logging.INFO)


def get_log_levels() -> dict[str, int]:
    return {name: logging.getLogger(name).level for name in (*PACKAGES, REQUEST_LOGGER)}
