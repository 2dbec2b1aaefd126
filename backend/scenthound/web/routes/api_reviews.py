"""Reviews: send rules to a colleague, read the queue, comment and answer."""

from typing import Annotated, Self

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator
from sqlalchemy.orm import Session

from scenthound.analysis.goal import Goal
from scenthound.analysis.rule_set import RuleSet
from scenthound.errors import InputError
from scenthound.sessions.creation import Name
from scenthound.store import accounts, reviews
from scenthound.store.refusals import Forbidden
from scenthound.store.reviews import RemarkType, Review
from scenthound.store.schema import Document
from scenthound.web.bench import Conclusion, Draft
from scenthound.web.dependencies import AppServices, CurrentUser, ViewedDataset
from scenthound.web.services import Services

router = APIRouter(prefix="/api")
MAX_RULES = 50
Text = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=20_000, pattern=r"^[^\x00]*$")
]


class Version(Conclusion):
    rules: list[Draft] = Field(min_length=1, max_length=MAX_RULES)


class NewReview(Version):
    reviewer: str
    title: Name = ""
    text: Text = ""
    share: bool = False  # the owner's consent to open the dataset to the reviewer


class NewRemark(BaseModel):
    model_config = ConfigDict(extra="forbid")

    type: RemarkType = "comment"
    text: Text = ""
    version: Version | None = None

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if (self.type == "edit") != (self.version is not None):
            raise ValueError("an edit, and nothing else, takes a version")
        if self.type == "comment" and not self.text:
            raise ValueError("a comment needs some text")
        return self


def _counted(version: Version, dataset_id: str, services: Services) -> Document:
    """Counted afresh, and without their sources: those name the sender's private sessions."""
    goal = Goal(services.datasets.get(dataset_id), version.labels, version.direction)
    return RuleSet(goal, [goal.score(rule.conditions) for rule in version.rules]).to_json()


def _rule_ids(content: Document) -> set[str]:
    return {rule["id"] for rule in content["rules"]}


def _summary(review: Review) -> Document:
    names = ("id", "title", "state", "dataset_id", "created_at", "updated_at")
    return {name: getattr(review, name) for name in names} | {
        "dataset": review.dataset.name,
        "sender": review.sender.name,
        "reviewer": review.reviewer.name,
    }


def _whole(db: Session, review: Review, user_id: str) -> Document:
    remarks = [
        {
            "at": remark.at,
            "user": remark.author.name,
            "type": remark.type,
            "text": remark.text,
            "version": remark.content or None,
        }
        for remark in reviews.remarks_on(db, review)
    ]
    may_answer = review.reviewer_id == user_id
    return _summary(review) | {
        "version": review.content,
        "remarks": remarks,
        "may_answer": may_answer,
    }


@router.post("/datasets/{dataset_id}/reviews", status_code=201)
def send_for_review(
    given: NewReview, dataset: ViewedDataset, user: CurrentUser, services: AppServices
) -> Document:
    content = _counted(given, dataset.id, services)
    kind = "combination" if len(given.rules) > 1 else "rule"
    title = given.title or f"{' + '.join(given.labels)} {kind}"
    with services.store.write() as db:
        reviewer = accounts.require_named(db, given.reviewer)
        reviews.admit_reviewer(db, user, reviewer, dataset, given.share)
        review = reviews.send_review(db, user, reviewer, dataset.id, title, content)
        if given.text:
            reviews.add_remark(db, review, user, "comment", given.text, {})
        return _whole(db, review, user.id)


@router.get("/reviews")
def list_reviews(user: CurrentUser, services: AppServices) -> list[Document]:
    with services.store.read() as db:
        return [_summary(review) for review in reviews.reviews_of(db, user)]


@router.get("/reviews/{review_id}")
def read_review(review_id: str, user: CurrentUser, services: AppServices) -> Document:
    with services.store.read() as db:
        return _whole(db, reviews.require_review(db, user, review_id), user.id)


@router.post("/reviews/{review_id}/remarks", status_code=201)
def remark(review_id: str, given: NewRemark, user: CurrentUser, services: AppServices) -> Document:
    content: Document = {}
    if given.version:
        with services.store.read() as db:
            sent = reviews.require_review(db, user, review_id)
        content = _counted(given.version, sent.dataset_id, services)
        if _rule_ids(content) == _rule_ids(sent.content):
            raise InputError("This is what was sent. Change it first, or accept it as it is.")
    with services.store.write() as db:
        review = reviews.require_review(db, user, review_id)
        reviews.add_remark(db, review, user, given.type, given.text, content)
        return _whole(db, review, user.id)


@router.delete("/reviews/{review_id}", status_code=204)
def withdraw(review_id: str, user: CurrentUser, services: AppServices) -> None:
    with services.store.write() as db:
        review = reviews.require_review(db, user, review_id)
        if review.sender_id != user.id:
            raise Forbidden("Only the sender can delete a review.")
        db.delete(review)
