from typing import Any

from django.core.management.base import BaseCommand

from tournament.server.serving.workers import start_celery


class Command(BaseCommand):
    help = "Run a server's Celery beat, which gives the worker its sweep and its backups. Run only one."
    requires_system_checks = []

    def handle(self, *args: str, **options: Any) -> None:
        # The schedule is fixed and counted in seconds, so it needs no file to remember it.
        start_celery("beat", "--scheduler=celery.beat:Scheduler")
