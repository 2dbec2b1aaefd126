"""Print a link that signs an admin in, when the password is lost."""

from contextlib import closing
from typing import Annotated

import typer

from scenthound.cli.options import Without
from scenthound.cli.output import note
from scenthound.config import ServerConfig

_WHERE = {"home", "database", "host", "port", "public_url"}
Name = Annotated[
    str | None, typer.Argument(help="Whom to make an admin. Default: the first account.")
]


def command(
    config: Annotated[ServerConfig, Without(set(ServerConfig.model_fields) - _WHERE)],
    name: Name = None,
) -> None:
    from scenthound.store import accounts
    from scenthound.store.database import Store, plain_failures

    with (
        closing(Store(config, exclusive=False)) as store,
        plain_failures("write to the database"),
        store.write() as db,
    ):
        user, secret = accounts.recover(db, name)
    note(
        f"{user.name} is now an admin with no password, signed out everywhere.",
        "Sign in with this link, which works once, and choose a new password:",
    )
    print(f"{config.address(config.port)}/account?token={secret}")
