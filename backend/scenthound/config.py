"""How a server is set up. Every field is an option of `serve` and reads SCENTHOUND_<NAME>."""

from pathlib import Path
from urllib.parse import quote

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Location(BaseSettings):
    """Where the data is kept."""

    model_config = SettingsConfigDict(env_prefix="SCENTHOUND_", env_ignore_empty=True)

    home: Path | None = Field(
        None,
        description="The folder for the database and its backups. Default: your user data folder.",
    )
    database: str | None = Field(
        None, description="A postgresql:// or sqlite:/// URL. Default: a SQLite file in home."
    )

    @property
    def folder(self) -> Path:
        return (self.home or user_data_path("scenthound")).expanduser().resolve()

    @property
    def backups(self) -> Path:
        """For those that Scenthound makes by itself."""
        return self.folder / "backups"

    @property
    def database_url(self) -> str:
        return self.database or f"sqlite:///{quote(str(self.folder / 'scenthound.db'))}"


class ServerConfig(Location):
    host: str = Field("127.0.0.1", description="The address to listen on.")
    port: int = Field(
        8000, ge=0, le=65535, description="The port to listen on; 0 takes a free one."
    )
    no_browser: bool = Field(False, description="Do not open a browser.")
    public_url: str | None = Field(
        None,
        pattern=r"^https?://[^/?#@\s]+/?$",
        description="The address that people type, such as https://scent.example.org, when the "
        "server has a name or stands behind a proxy.",
    )
    max_upload_mb: int = Field(200, ge=1, description="The largest upload, in megabytes.")
    max_sessions: int = Field(
        64, ge=1, description="Mining sessions in memory at once; idle ones make room."
    )
    max_sockets: int = Field(500, ge=1, description="Live views open at once.")
    idle_seconds: float = Field(
        600, gt=0, description="A paused session leaves memory after this long unused."
    )
    sign_in_days: float = Field(30, gt=0, le=3650, description="How long a sign-in lasts.")
    scheduler: str | None = Field(
        None, description="Run validation and atlases on this Dask cluster. Default: local threads."
    )
    # Never an option: a command line is visible to every user of the machine.
    token: SecretStr | None = None

    def address(self, port: int) -> str:
        """What people type to reach the server."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        local = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        return (self.public_url or local).rstrip("/")
