import signal
import sys
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import OperationalError, connection
from django.urls import reverse
from waitress.server import create_server

from arche_site.accounts.models import SetupLink
from arche_site.supervisor import WORKER, supervised
from matching.intake.limits import MAX_BYTES

HOST = "127.0.0.1"
THREADS = 8
LARGEST_REQUEST = MAX_BYTES + 1_000_000  # a file, and the form around it


class Command(BaseCommand):
    help = "Bring the database up to date, then run the web application and a worker on this machine."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="8000 unless given; 0 takes any that is free.")
        parser.add_argument("--demo", action="store_true", help="Load two made-up lists with a run to review.")

    def handle(self, *, port: int, demo: bool, **options: Any) -> None:
        server = _listen(port)
        try:
            call_command("migrate", verbosity=0, interactive=False)
        except OperationalError as error:
            raise CommandError(f"The database cannot be used: {error}") from None
        if demo:
            from review.demo import load_demo

            load_demo()

        address = f"http://{HOST}:{server.effective_port}"
        self.stdout.write(f"Data folder: {settings.ARCHE_HOME}")
        self.stdout.write(f"Serving at {address}/ until Ctrl+C.")
        if token := SetupLink.issue():
            link = address + reverse("first-admin", args=[token])
            self.stdout.write(f"\nOpen this link to create the first admin. It works once.\n\n    {link}\n\n")
        self.stdout.flush()
        connection.close()

        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        with suppress(KeyboardInterrupt), supervised(WORKER):
            server.run()


def _listen(port: int) -> Any:
    if not 0 <= port <= 65535:
        raise CommandError("A port is a number from 0 to 65535.")
    try:
        return create_server(
            get_wsgi_application(),
            host=HOST,
            port=port,
            threads=THREADS,
            ident="arche-site",
            max_request_body_size=LARGEST_REQUEST,
        )
    except OSError as error:
        raise CommandError(f"Port {port} cannot be used: {error.strerror}. Choose another with --port.") from None
