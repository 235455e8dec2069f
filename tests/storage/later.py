"""A migration from a later release."""

import shutil

from guessbot.storage.admin.opening import MIGRATIONS

NEXT = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "9999", {head!r}
def upgrade():
    op.execute("CREATE TABLE later (id INTEGER)")
{then}
"""


def with_next_migration(folder, then=""):
    scripts = shutil.copytree(MIGRATIONS, folder / "migrations")
    head = max(scripts.glob("versions/*.py")).name[:4]
    (scripts / "versions" / "9999_next.py").write_text(NEXT.format(head=head, then=then))
    return scripts


REBUILD = """
    for name in sa.inspect(op.get_bind()).get_table_names():
        if name != "alembic_version":
            how = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
            with op.batch_alter_table(name, recreate=how) as table:
                table.add_column(sa.Column("later", sa.Integer()))
"""
