"""A table holds one game after another. What is stored already is each table's first."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("log", sa.Column("game", sa.Integer, nullable=False, server_default="1"))
    # SQLite cannot change a table's key in place.
    op.rename_table("rounds", "first_rounds")
    op.create_table(
        "rounds",
        sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), nullable=False),
        sa.Column("game", sa.Integer, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("body", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "game", "round", name="rounds_key"),
    )
    op.execute("INSERT INTO rounds SELECT table_id, 1, round, body FROM first_rounds")
    op.drop_table("first_rounds")
