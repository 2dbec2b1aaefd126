"""Datasets: upload, list, describe, delete."""

import threading

from fastapi import APIRouter, Request, UploadFile
from starlette.concurrency import run_in_threadpool

from scenthound.datasets.options import ImportOptions
from scenthound.options import parse_options
from scenthound.store.access import datasets_of
from scenthound.store.models import DatasetRecord
from scenthound.store.schema import Document
from scenthound.web.dependencies import AppServices, CurrentUser, OwnedDataset, ViewedDataset
from scenthound.web.uploads import saved_uploads

router = APIRouter(prefix="/api/datasets")
_adding_demo = threading.Lock()


def _summary(record: DatasetRecord) -> Document:
    return {
        "id": record.id,
        "name": record.name,
        "rows": record.rows,
        "owner": record.owner.name,
        "created_at": record.created_at,
        "model_labelled": record.model_labelled,
    }


@router.get("")
def list_datasets(user: CurrentUser, services: AppServices) -> list[Document]:
    with services.store.read() as db:
        return [_summary(record) for record in datasets_of(db, user)]


@router.post("", status_code=201)
async def upload_dataset(
    file: list[UploadFile], request: Request, user: CurrentUser, services: AppServices
) -> Document:
    """Every other field of the form is an import option."""
    form = await request.form()
    given = {name: [text for text in form.getlist(name) if isinstance(text, str)] for name in form}
    label_files = [each for each in form.getlist("labels") if not isinstance(each, str)]

    def read() -> DatasetRecord:
        from scenthound.datasets.load import load_files
        from scenthound.datasets.report import Report

        with saved_uploads([*file, *label_files]) as paths:
            given["labels"] = given.get("labels", []) + [path.name for path in paths[len(file) :]]
            options = {
                name: texts[0] if len(texts) == 1 else texts
                for name, texts in given.items()
                if any(texts)
            }
            dataset = load_files(paths, parse_options(ImportOptions, options), Report())
            return services.datasets.add(user, dataset, paths)

    return describe_dataset(await services.compute(read))


@router.post("/demo", status_code=201)
async def open_demo(user: CurrentUser, services: AppServices) -> Document:
    """A person has one copy, however often they ask."""

    def find_or_add() -> DatasetRecord:
        from scenthound.datasets.load import load

        with _adding_demo:
            with services.store.read() as db:
                own = [each for each in datasets_of(db, user) if each.owner_id == user.id]
            demo = next((each for each in own if each.model_labelled), None)
            return demo or services.datasets.add(user, load("demo"))

    return describe_dataset(await services.compute(find_or_add))


@router.get("/{dataset_id}")
def describe_dataset(record: ViewedDataset) -> Document:
    return record.description | _summary(record)


@router.delete("/{dataset_id}", status_code=204)
async def delete_dataset(record: OwnedDataset, services: AppServices) -> None:
    services.host.forget(*await run_in_threadpool(services.datasets.delete, record.id))
