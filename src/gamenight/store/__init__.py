"""SQLite: tables and their logs, results, people and house rules."""
