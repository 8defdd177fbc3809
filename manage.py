#!/usr/bin/env python
"""The arche-site command, under the name that Django users expect."""

import sys

from arche_site.cli import main

if __name__ == "__main__":
    sys.exit(main())
