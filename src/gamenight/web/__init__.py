"""The app, the passphrase, the page frame, and what every feature's pages share."""
