"""Games played on the server: the log, the lobby, requests, bots' turns and the updates that pages get."""
