"""Run by scenthound.store.migrate, which supplies the connection and owns the transaction."""

from alembic import context

from scenthound.store.schema import Base

# The metadata lends its naming convention to the constraints that migrations create.
context.configure(connection=context.config.attributes["connection"], target_metadata=Base.metadata)
context.run_migrations()
