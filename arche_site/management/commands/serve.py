import gc
import logging
import signal
import sys
from contextlib import ExitStack, suppress
from importlib import import_module
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import reverse
from waitress.server import create_server

from arche_site import environment, installation
from arche_site.accounts.models import SetupLink
from arche_site.backups import saving, schema
from arche_site.supervisor import WORKER, supervised
from matching.intake.limits import MAX_BYTES

THREADS = 8
SWITCH_SECONDS = 0.0005  # after each query a thread waits this long for one that is busy; Python's own is 5 ms
STARTING_LOCK = 0x61726368
LARGEST_REQUEST = MAX_BYTES + 1_000_000  # a file, and the form around it

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Bring the database up to date, then run the web application and its workers."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", type=ip_address, default="127.0.0.1", help="The IP address to listen on.")
        parser.add_argument("--port", type=int, default=8000, help="8000 unless given; 0 takes any that is free.")
        parser.add_argument("--demo", action="store_true", help="Load two made-up lists with a run to review.")
        parser.add_argument("--no-worker", action="store_true", help="Leave the tasks to `arche-site worker`.")
        parser.add_argument("--new-secret", action="store_true", help="The secret key was changed on purpose.")

    def handle(self, *, host: str, port: int, demo: bool, no_worker: bool, new_secret: bool, **options: Any) -> None:
        server = _listen(ip_address(host), port)
        with installation.in_words():
            self.migrate()
            _check_secret(new_secret)
        if demo:
            from review.demo import load_demo

            load_demo()

        name = f"[{host}]" if ":" in str(host) else host
        address = f"http://{name}:{server.effective_port}"
        behind = f", behind {settings.ARCHE_URL}/," if settings.ARCHE_URL else ""
        self.stdout.write(f"Data folder: {settings.ARCHE_HOME}")
        self.stdout.write(f"Serving at {address}/{behind} until Ctrl+C.")
        if token := SetupLink.issue():
            link = (settings.ARCHE_URL or address) + reverse("first-admin", args=[token])
            self.stdout.write(f"\nOpen this link to create the first admin. It works once.\n\n    {link}\n\n")
        self.stdout.flush()
        connection.close()
        # Pages import the engine when they need it. Two threads that do so at once can each see half a package.
        import_module("review.find.building")

        sys.setswitchinterval(SWITCH_SECONDS)
        gc.freeze()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        with suppress(KeyboardInterrupt), ExitStack() as workers:
            for command in [] if no_worker else [WORKER, [*WORKER, "--quick"]]:
                workers.enter_context(supervised(command))
            server.run()

    def migrate(self) -> None:
        if connection.vendor == "postgresql":
            # Servers that start together take turns. The lock ends with the connection.
            connection.cursor().execute("SELECT pg_advisory_lock(%s)", [STARTING_LOCK])
        installation.refuse_newer_database()
        if not installation.is_behind():
            return
        if connection.vendor == "sqlite" and schema.applied():
            self.stdout.write(f"Upgrading the database. It is kept as it was in {saving.copy_sqlite()}")
        call_command("migrate", verbosity=0, interactive=False)


def _check_secret(is_new: bool) -> None:
    if installation.has_our_secret():
        return
    is_replaced_beside_its_data = connection.vendor == "sqlite" and not environment.secret_key()
    if not (is_new or is_replaced_beside_its_data):
        raise CommandError(installation.OTHER_SECRET)
    logger.warning("The secret key has changed. Everyone is signed out, and earlier signing keys no longer sign.")
    installation.adopt_secret()


def _listen(host: IPv4Address | IPv6Address, port: int) -> Any:
    if not 0 <= port <= 65535:
        raise CommandError("A port is a number from 0 to 65535.")
    if not host.is_loopback and (missing := environment.missing_beyond_loopback()):
        reason = f"Other machines can reach {host}, so passwords and lists must travel by TLS, through a proxy. Set:"
        raise CommandError("\n  ".join([reason, *missing]))
    proxy: dict[str, Any] = {
        "trusted_proxy": settings.ARCHE_PROXY,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        "log_untrusted_proxy_headers": True,
    }
    try:
        return create_server(
            get_wsgi_application(),
            host=str(host),
            port=port,
            threads=THREADS,
            ident="arche-site",
            max_request_body_size=LARGEST_REQUEST,
            **(proxy if settings.ARCHE_URL else {}),
        )
    except OSError as error:
        raise CommandError(f"Port {port} of {host} cannot be used: {error.strerror}. Choose another.") from None
