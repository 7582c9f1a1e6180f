import socket
from typing import Any

from django.conf import settings
from django.core.management.color import supports_color
from django.db import connection
from django.urls import reverse

from tournament.infra import addresses, online, qr
from tournament.server.serving import database, ports, run


class Command(run.ServingCommand):
    help = "Serve Spadework, and print the address for tablets."

    def handle(self, *args: str, **options: Any) -> None:
        with database.sole_use(), self._listen(options["host"], options["port"]) as listener:
            run.note_address(listener)
            if note := database.drop_foreign_log():
                self.stderr.write(note)
            if damage := database.damage_at_start():
                self.stderr.write(f"{damage.value}. Open the desk, and it will offer the newest good backup.")
            else:
                database.bring_up_to_date()
            label, page = run.first_page()
            greeting, desk = self._greeting(label, page), addresses.link_here(page)
            unattended = options["no_browser"] or settings.PUBLIC_URL
            on_ready = options.get("on_ready", lambda desk: self.stdout.write(greeting))
            run.run(listener, lambda: on_ready(desk=desk), None if unattended else desk)
            database.close()

    def _listen(self, host: str, port: int | None) -> socket.socket:
        if connection.vendor != "sqlite":
            # Several processes share a server's data folder, each on the port that it is given.
            return ports.take(host, ports.USUAL if port is None else port)
        last = ports.remembered()
        wanted = last if port is None else port
        listener = ports.take_first_free(host, ports.USUAL) if wanted is None else ports.take(host, wanted)
        taken = listener.getsockname()[1]
        if last not in (None, taken):
            self.stderr.write(f"The port was {last} and is now {taken}. Print the table cards again.")
        ports.remember(taken)
        return listener

    def _greeting(self, label: str, page: str) -> str:
        lines = ["", "Spadework is running. Leave this window open; Ctrl-C stops it.", ""]
        if hall := addresses.lan_url():
            lines += [self._qr_code(hall), f"Tablets and phones:  {hall}"]
            if addresses.in_doubt():
                lines += [f"{'':21}That is a guess. Choose the hall's network under Getting connected."]
        else:
            lines += [
                "Only this computer can reach it. For tablets, join the hall's Wi-Fi and give no --host."
            ]
        on_a_laptop = connection.vendor == "sqlite" and not settings.PUBLIC_URL
        if on_a_laptop and online.remembered().way is not online.Way.OFF:
            lines += [f"Going online:        {addresses.link_here(reverse('online'))}"]
        if settings.PUBLIC_URL:
            lines += [f"{label:<21}{addresses.public_link(page)}"]
            label = "On this computer:"
        lines += [f"{label:<21}{addresses.link_here(page)}"]
        return "\n".join([*lines, f"Data and backups:    {settings.DATA_DIR}", ""])

    def _qr_code(self, url: str) -> str:
        drawing = qr.for_terminal(url, in_color=supports_color())
        try:
            drawing.encode(getattr(self.stdout, "encoding", None) or "utf-8")
        except UnicodeEncodeError:
            return ""
        return drawing
