from tests.databases import location  # noqa: F401 - these tests run on each kind of database
