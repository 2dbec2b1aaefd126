"""Whether a dataset was mined in work that has since been deleted."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column(
        "datasets", sa.Column("once_mined", sa.Boolean, nullable=False, server_default=sa.false())
    )
