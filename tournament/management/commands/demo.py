from functools import partial
from random import Random
from typing import Any

from django.urls import reverse
from django.utils import timezone

from tournament.infra import addresses
from tournament.server.serving import database, ports, run
from tournament.server.serving.demo import Demo, scratch_site

# Not the real port: browsers keep a tablet's hands by port, and the two must not mix.
FIRST_PORT = 8100


class Command(run.ServingCommand):
    help = "Serve a sample event that plays itself, with one table left for you. Nothing is kept."

    def handle(self, *args: str, **options: Any) -> None:
        host, port = options["host"], options["port"]
        listener = ports.take_first_free(host, FIRST_PORT) if port is None else ports.take(host, port)
        with listener, scratch_site():
            database.bring_up_to_date()
            run.note_address(listener)
            demo = Demo(timezone.now(), Random())
            here = addresses.desk_url()
            desk = here + reverse("demo_desk")
            table = f"{addresses.lan_url() or here}/table/#{demo.table_code}"
            projector = f"{here}/e/{demo.event.slug}/projector/"
            greet = partial(options.get("on_ready", self._greet), desk=desk, table=table, projector=projector)
            browse = None if options["no_browser"] else desk
            run.run(listener, greet, browse, each_second=lambda: demo.step(timezone.now()))

    def _greet(self, desk: str, table: str, projector: str) -> None:
        self.stderr.write("The demo is playing. Table 1 is yours; Ctrl-C ends it.", style_func=str)
        self.stdout.write(f"Desk: {desk}\nTable: {table}\nProjector: {projector}")
