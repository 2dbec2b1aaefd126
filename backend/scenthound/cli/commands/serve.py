"""Start the web application."""

from typing import Annotated

from scenthound.cli.options import Without
from scenthound.config import ServerConfig


def command(config: Annotated[ServerConfig, Without({"token"})]) -> None:
    import logging
    import sys
    import threading
    import webbrowser
    from contextlib import suppress

    from scenthound.store.database import place_of
    from scenthound.web.origins import is_loopback, is_shared
    from scenthound.web.server import Server

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    server = Server(config)
    print(f"Scenthound is serving at {server.url}. Press Ctrl-C to stop it.")
    print(f"Its data is in {place_of(config)}.", flush=True)
    if link := server.services.owner_link():
        advice = f"Sign in with this link, which works once:\n  {server.url}{link}"
        # The output of a service is a log, and a log must hold no secret.
        if is_shared(config) and not sys.stdout.isatty():
            advice = "The owner has no password yet. Run “scenthound recover” for a sign-in link."
        print(advice, flush=True)
    if is_loopback(config.host) and not config.no_browser:
        address = server.url + (server.services.owner_link() or "")
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()
