import sys

from arche_site.cli import main

sys.exit(main())
