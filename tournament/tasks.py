"""What a Celery worker runs."""

from tournament import exports, routine
from tournament.celery import app


@app.task(name="spadework.sweep")
def sweep() -> None:
    routine.sweep_as_worker()


@app.task(name="spadework.backup")
def backup() -> None:
    routine.back_up()


@app.task(name="spadework.export", ignore_result=False)
def export(event_id: int, codes: bool, contacts: bool) -> str:
    return exports.export_text(event_id, codes, contacts)
