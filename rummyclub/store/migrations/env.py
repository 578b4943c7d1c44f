"""Alembic's entry point. The connection and its transaction come from `upgrade`."""

from alembic import context

from rummyclub.store.migrations import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
