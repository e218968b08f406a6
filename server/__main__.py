"""`python -m server` is `spider-server`."""

from server.manage import main

main()
