"""What a Celery worker runs."""

from tournament.celery import app
from tournament.server import periodic
from tournament.transfer import export_file


@app.task(name="spadework.sweep")
def sweep() -> None:
    periodic.sweep_as_worker()


@app.task(name="spadework.backup")
def backup() -> None:
    periodic.back_up()


@app.task(name="spadework.export", ignore_result=False)
def export(event_id: int, codes: bool, contacts: bool) -> str:
    return export_file.export_text(event_id, codes, contacts)
