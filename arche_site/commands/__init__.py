"""Commands that need no server, account or database. Each module has `configure(parser)` and `run(arguments)`."""
