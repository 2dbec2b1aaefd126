"""Sealed test sets, finished labels of atlases, and the validation of sessions."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _key(name: str, refers_to: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text, sa.ForeignKey(refers_to, ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "seals",
        _key("dataset_id", "datasets.id"),
        sa.Column("source_id", sa.Text, nullable=False, unique=True),
        sa.Column("source_was_mined", sa.Boolean, nullable=False),
        sa.Column("rows", sa.Integer, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "seal_openings",
        _key("dataset_id", "seals.dataset_id"),
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("user_name", sa.Text, nullable=False),
        sa.Column("content", sa.JSON, nullable=False),
    )
    op.create_table(
        "combinations",
        _key("dataset_id", "datasets.id"),
        sa.Column("recipe", sa.Text, primary_key=True),
        sa.Column("label", sa.Text, primary_key=True),
        sa.Column("content", sa.JSON, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "session_validations",
        _key("session_id", "sessions.id"),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("content", sa.JSON, nullable=False),
    )
