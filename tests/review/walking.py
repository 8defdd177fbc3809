"""Going wherever the pages lead."""

import html
import re
from collections import Counter
from urllib.parse import urljoin, urlsplit

from django.urls import is_valid_path, resolve

from tests import steps


def walk(client, *starts, each=1, without=()):
    """By address, what every page answers once its work is done.

    `each` limits those of one sort, and `without` names views to pass by.
    """
    waiting, found, sorts = ["/", *starts], {}, Counter()
    while waiting:
        address = waiting.pop(0)
        parts = urlsplit(address)
        if address in found or parts.netloc or not is_valid_path(parts.path):
            continue
        sort = resolve(parts.path).url_name, bool(parts.query)
        sorts[sort] += 1
        if (sorts[sort] > each or sort[0] in without) and address not in starts:
            continue
        response = client.get(address, follow=True)
        if steps.DBTaskResult.objects.ready().exists():
            steps.work()
            response = client.get(address, follow=True)
        assert response.status_code in (200, 204), address
        found[address] = response.getvalue().decode(errors="replace")
        links = re.findall(r'(?:href|hx-get)="([^"#]+)', found[address])
        waiting += [urljoin(response.request["PATH_INFO"], html.unescape(link)) for link in links]
    return found
