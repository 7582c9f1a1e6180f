"""What a Celery worker runs."""

from tournament import routine
from tournament.celery import app


@app.task(name="spadework.sweep")
def sweep() -> None:
    routine.sweep_as_worker()


@app.task(name="spadework.backup")
def backup() -> None:
    routine.back_up()
