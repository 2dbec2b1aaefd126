"""The first schema."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(name: str, kind: Any = sa.Text, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **options)


def _part_of(name: str, table: str, key: str = "id", **options: Any) -> sa.Column[Any]:
    owner = sa.ForeignKey(f"{table}.{key}", ondelete="CASCADE")
    return sa.Column(name, sa.Text, owner, nullable=False, **options)


def upgrade() -> None:
    _people()
    _datasets()
    _sessions()
    _shares()
    _workbench()
    _validation()
    _reviews()


def _people() -> None:
    op.create_table(
        "users",
        _required("id", primary_key=True),
        _required("name"),
        _required("folded_name", unique=True),
        _required("role"),
        sa.Column("password_hash", sa.Text),
        _required("disabled", sa.Boolean),
        _required("created_at", sa.DateTime),
    )
    op.create_table(
        "credentials",
        _required("id", primary_key=True),
        _part_of("user_id", "users", index=True),
        _required("kind"),
        _required("digest", unique=True),
        _required("label"),
        _required("created_at", sa.DateTime),
        sa.Column("expires_at", sa.DateTime),
    )


def _datasets() -> None:
    op.create_table(
        "datasets",
        _required("id", primary_key=True),
        _part_of("owner_id", "users", index=True),
        _required("name"),
        _required("rows", sa.Integer),
        _required("model_labelled", sa.Boolean),
        _required("descriptor_key"),
        _required("description", sa.JSON),
        _required("once_mined", sa.Boolean),
        _required("created_at", sa.DateTime),
    )
    op.create_table(
        "dataset_contents",
        _part_of("dataset_id", "datasets", primary_key=True),
        _required("content", sa.LargeBinary),
    )
    op.create_table(
        "dataset_files",
        _part_of("dataset_id", "datasets", primary_key=True),
        _required("name", primary_key=True),
        _required("content", sa.LargeBinary),
    )


def _sessions() -> None:
    op.create_table(
        "sessions",
        _required("id", primary_key=True),
        _part_of("owner_id", "users"),
        _part_of("dataset_id", "datasets", index=True),
        sa.Column("parent_id", sa.Text),
        sa.Column("key", sa.Text),
        _required("name"),
        _required("settings", sa.JSON),
        _required("created_at", sa.DateTime),
        _required("state"),
        _required("step", sa.Integer),
        sa.Column("best_rule", sa.Text),
        _required("updated_at", sa.DateTime),
        sa.UniqueConstraint("owner_id", "key"),
    )
    op.create_table(
        "entries",
        _part_of("session_id", "sessions", primary_key=True),
        _required("seq", sa.Integer, primary_key=True, autoincrement=False),
        _required("at", sa.DateTime),
        sa.Column("user_id", sa.Text, sa.ForeignKey("users.id", ondelete="SET NULL")),
        _required("type"),
        sa.Column("key", sa.Text),
        _required("content", sa.JSON),
        sa.UniqueConstraint("session_id", "key"),
    )
    op.create_table(
        "frames",
        _part_of("session_id", "sessions", primary_key=True),
        _required("seq", sa.Integer, primary_key=True, autoincrement=False),
        _required("step", sa.Integer, primary_key=True, autoincrement=False),
        _required("content", sa.JSON),
    )


def _shares() -> None:
    for table, shared in (("dataset_shares", "datasets"), ("session_shares", "sessions")):
        op.create_table(
            table,
            _part_of("item_id", shared, primary_key=True),
            _part_of("user_id", "users", primary_key=True, index=True),
            _required("level"),
        )


def _workbench() -> None:
    op.create_table(
        "saved_rules",
        _required("id", primary_key=True),
        _part_of("owner_id", "users"),
        _part_of("dataset_id", "datasets", index=True),
        _required("name"),
        _required("note"),
        _required("content", sa.JSON),
        _required("created_at", sa.DateTime),
    )
    op.create_table(
        "workbench_entries",
        _required("id", primary_key=True),
        _part_of("dataset_id", "datasets", index=True),
        sa.Column("user_id", sa.Text, sa.ForeignKey("users.id", ondelete="SET NULL")),
        sa.Column("session_id", sa.Text),
        _required("at", sa.DateTime),
        _required("type"),
        _required("content", sa.JSON),
    )


def _validation() -> None:
    op.create_table(
        "seals",
        _part_of("dataset_id", "datasets", primary_key=True),
        _required("source_id", unique=True),
        _required("source_was_mined", sa.Boolean),
        _required("rows", sa.Integer),
        _required("options", sa.JSON),
        _required("content", sa.LargeBinary),
        _required("created_at", sa.DateTime),
    )
    op.create_table(
        "seal_openings",
        _part_of("dataset_id", "seals", "dataset_id", primary_key=True),
        _required("seq", sa.Integer, primary_key=True, autoincrement=False),
        _required("at", sa.DateTime),
        _required("user_name"),
        _required("content", sa.JSON),
    )
    op.create_table(
        "combinations",
        _part_of("dataset_id", "datasets", primary_key=True),
        _required("recipe", primary_key=True),
        _required("label", primary_key=True),
        _required("content", sa.JSON),
        _required("created_at", sa.DateTime),
    )
    op.create_table(
        "session_validations",
        _part_of("session_id", "sessions", primary_key=True),
        _required("step", sa.Integer),
        _required("content", sa.JSON),
    )


def _reviews() -> None:
    op.create_table(
        "reviews",
        _required("id", primary_key=True),
        _part_of("dataset_id", "datasets", index=True),
        _part_of("sender_id", "users", index=True),
        _part_of("reviewer_id", "users", index=True),
        _required("title"),
        _required("content", sa.JSON),
        _required("state"),
        sa.Column("unread_by", sa.Text),
        _required("created_at", sa.DateTime),
        _required("updated_at", sa.DateTime),
    )
    op.create_table(
        "remarks",
        _required("id", primary_key=True),
        _part_of("review_id", "reviews", index=True),
        _part_of("author_id", "users", index=True),
        _required("at", sa.DateTime),
        _required("type"),
        _required("text"),
        _required("content", sa.JSON),
    )
