"""What routes ask for. A dataset or session arrives only if the person may use it that way."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import Depends
from starlette.requests import HTTPConnection

from scenthound.analysis.settings import Settings
from scenthound.datasets.dataset import Dataset
from scenthound.store.access import Level, level_of, require
from scenthound.store.models import Credential, DatasetRecord, SessionRecord, User
from scenthound.store.refusals import Forbidden, NotSignedIn
from scenthound.web.services import Services

# The real class brings in the compiler, which a server should not wait for at start.
if TYPE_CHECKING:
    from scenthound.analysis.task import Task
else:
    Task = Any


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


async def _credential(connection: HTTPConnection) -> Credential:
    credential: Credential | None = connection.state.credential
    if credential is None:
        raise NotSignedIn("Sign in first.")
    return credential


AppServices = Annotated[Services, Depends(_services)]
CurrentCredential = Annotated[Credential, Depends(_credential)]


async def _user(credential: CurrentCredential) -> User:
    return credential.user


CurrentUser = Annotated[User, Depends(_user)]


async def _admin(user: CurrentUser) -> User:
    if not user.is_admin:
        raise Forbidden("Only an admin can do that.")
    return user


Admin = Annotated[User, Depends(_admin)]


def _dataset(needed: Level) -> Callable[..., DatasetRecord]:
    def find(dataset_id: str, user: CurrentUser, services: AppServices) -> DatasetRecord:
        with services.store.read() as db:
            return require(db, user, DatasetRecord, dataset_id, needed)

    return find


def _session(needed: Level) -> Callable[..., SessionRecord]:
    def find(session_id: str, user: CurrentUser, services: AppServices) -> SessionRecord:
        with services.store.read() as db:
            return require(db, user, SessionRecord, session_id, needed)

    return find


ViewedDataset = Annotated[DatasetRecord, Depends(_dataset(Level.VIEW))]
MinableDataset = Annotated[DatasetRecord, Depends(_dataset(Level.STEER))]
OwnedDataset = Annotated[DatasetRecord, Depends(_dataset(Level.OWN))]
ViewedSession = Annotated[SessionRecord, Depends(_session(Level.VIEW))]
SteeredSession = Annotated[SessionRecord, Depends(_session(Level.STEER))]
OwnedSession = Annotated[SessionRecord, Depends(_session(Level.OWN))]


def _loaded(record: ViewedDataset, services: AppServices) -> Dataset:
    return services.datasets.get(record.id)


def _may_steer(record: ViewedSession, user: CurrentUser, services: AppServices) -> bool:
    with services.store.read() as db:
        return level_of(db, user, record) >= Level.STEER


def session_task(record: ViewedSession, services: AppServices) -> Task:
    """Its `dataset` holds the mined rows: the only ones that a session's views may show."""
    from scenthound.analysis import task

    return task.Task(services.datasets.get(record.dataset_id), Settings.parse(record.settings))


SessionTask = Annotated[Task, Depends(session_task)]
LoadedDataset = Annotated[Dataset, Depends(_loaded)]
MaySteer = Annotated[bool, Depends(_may_steer)]
