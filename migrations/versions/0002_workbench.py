"""Saved rules, and the workbench's log."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _dataset_id() -> sa.Column[str]:
    dataset = sa.ForeignKey("datasets.id", ondelete="CASCADE")
    return sa.Column("dataset_id", sa.Text, dataset, nullable=False, index=True)


def upgrade() -> None:
    owner = sa.ForeignKey("users.id", ondelete="CASCADE")
    op.create_table(
        "saved_rules",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("owner_id", sa.Text, owner, nullable=False),
        _dataset_id(),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("content", sa.JSON, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "workbench_entries",
        sa.Column("id", sa.Text, primary_key=True),
        _dataset_id(),
        sa.Column("user_id", sa.Text, sa.ForeignKey("users.id", ondelete="SET NULL")),
        sa.Column("session_id", sa.Text),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("content", sa.JSON, nullable=False),
    )
