"""Games played on the server: the log, the lobby, consent, bots' turns and the updates that pages get."""
