"""The database: tables, migrations, the hash chain and backups."""
