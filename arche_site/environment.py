"""The variables that put the site behind a TLS proxy. A wrong one stops every command, in words."""

import os
import re
import sys
from ipaddress import ip_address

SHORTEST_SECRET = 50
MAKE_A_SECRET = "python -c 'import secrets; print(secrets.token_urlsafe(50))'"
ORIGIN = re.compile(r"https://[a-z0-9]([a-z0-9.-]*[a-z0-9])?(:[0-9]{1,5})?")

NEEDED_BEYOND_LOOPBACK = {
    "ARCHE_URL": "the https:// address that people open",
    "ARCHE_PROXY": "the IP address of the proxy that provides TLS, or * if nothing else can reach this port",
    "ARCHE_SECRET_KEY": "the same on every machine; the file secret_key in the data folder holds the one in use",
}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def public_url() -> str:
    url = text("ARCHE_URL").lower().removesuffix("/").removesuffix(":443")
    if url and not ORIGIN.fullmatch(url):
        sys.exit("ARCHE_URL must be an https:// address with no path, such as https://arche.example.org.")
    if url and text("ARCHE_DEBUG") == "1":
        sys.exit("ARCHE_DEBUG shows the server's insides to whoever causes an error. It cannot be on with ARCHE_URL.")
    return url


def proxy() -> str:
    address = text("ARCHE_PROXY") or "127.0.0.1"
    try:
        return address if address == "*" else str(ip_address(address))
    except ValueError:
        sys.exit(f"ARCHE_PROXY must be {NEEDED_BEYOND_LOOPBACK['ARCHE_PROXY']}.")


def secret_key() -> str:
    key = text("ARCHE_SECRET_KEY")
    if key and (len(key) < SHORTEST_SECRET or len(set(key)) < 5):
        sys.exit(f"ARCHE_SECRET_KEY must be {SHORTEST_SECRET} or more random characters. {MAKE_A_SECRET} makes one.")
    return key


def missing_beyond_loopback() -> list[str]:
    return [f"{name}: {meaning}" for name, meaning in NEEDED_BEYOND_LOOPBACK.items() if not text(name)]
