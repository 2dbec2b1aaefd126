"""`python -m scenthound` is the `scenthound` command."""

from scenthound.cli.main import main

main()
