"""Rules sent for review, and what was said about them."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _part_of(name: str, table: str) -> sa.Column[str]:
    whole = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.Text, whole, nullable=False, index=True)


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column("id", sa.Text, primary_key=True),
        _part_of("dataset_id", "datasets"),
        _part_of("sender_id", "users"),
        _part_of("reviewer_id", "users"),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("content", sa.JSON, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("unread_by", sa.Text),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("updated_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "remarks",
        sa.Column("id", sa.Text, primary_key=True),
        _part_of("review_id", "reviews"),
        _part_of("author_id", "users"),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("content", sa.JSON, nullable=False),
    )
