"""The database, its one writer, its migrations and its backups."""
