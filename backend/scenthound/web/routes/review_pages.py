"""The queue of reviews, and the page of one."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from scenthound.store.reviews import require_review, reviews_of
from scenthound.web.dependencies import AppServices, CurrentUser
from scenthound.web.rendering import render

router = APIRouter()


@router.get("/reviews")
def queue(request: Request, user: CurrentUser, services: AppServices) -> HTMLResponse:
    with services.store.read() as db:
        reviews = reviews_of(db, user)
    return render(request, "lab/reviews.html", user=user, reviews=reviews)


@router.get("/reviews/{review_id}")
def review_page(
    request: Request, review_id: str, user: CurrentUser, services: AppServices
) -> HTMLResponse:
    with services.store.read() as db:
        review = require_review(db, user, review_id)
    if review.unread_by == user.id:
        with services.store.write() as db:
            if (present := require_review(db, user, review_id)).unread_by == user.id:
                present.unread_by = None
    facts = {"id": review.id, "noun": review.dataset.noun}
    return render(request, "lab/review.html", user=user, review=review, facts=facts)
