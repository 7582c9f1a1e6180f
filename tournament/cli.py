"""The `spadework` command, which manage.py and start.py also reach."""

import os
import sys

from tournament.launcher import store_data

VERSION = "1.2.1"
USAGE = """\
Usage: spadework [COMMAND] [OPTIONS]

  serve           run Spadework (the default)
  window          run it from a small window, as the app does
  demo            run a sample event that plays itself
  score           score game sheets
  simulate        play whole events with made-up teams
  import_teams    read a roster into an event
  reset_password  print a link for choosing a new password
  runserver       for developers: serve on loopback, with reload and tracebacks
  worker, beat    Celery's parts of a server setup

`spadework COMMAND --help` lists a command's options."""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournament.settings")
    arguments = sys.argv[1:]
    if arguments in (["-h"], ["--help"]):
        print(USAGE)
        return
    if arguments == ["--version"]:
        print(f"Spadework {VERSION}")
        return
    if arguments[:1] == ["window"]:
        # Django is not set up here, and each branch loads only what it runs.
        from tournament.launcher import app  # noqa: PLC0415

        app.main(arguments[1:], VERSION)
        return
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    _run_command(arguments)


def _run_command(arguments: list[str]) -> None:
    # Imported late, so that the window opens without waiting for Django.
    from django.conf import settings  # noqa: PLC0415
    from django.core.exceptions import ImproperlyConfigured  # noqa: PLC0415
    from django.core.management import execute_from_command_line  # noqa: PLC0415

    try:
        print(store_data.take_over(), end="", file=sys.stderr)
        # Django would put off this error, and then bury it in a traceback.
        settings.INSTALLED_APPS  # noqa: B018
    except (ImproperlyConfigured, store_data.InUse) as error:
        sys.exit(str(error))
    try:
        execute_from_command_line([sys.argv[0], *arguments])
        sys.stdout.flush()
    except BrokenPipeError:
        # The pipe was closed, as by `head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
