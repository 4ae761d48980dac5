// The part of the Send home page that only the browser knows.
parent.pocket.backupControls().then((controls) => document.getElementById("backups")?.append(controls));
navigator.storage
  ?.persisted()
  .then((kept) => document.getElementById("not-kept")?.toggleAttribute("hidden", kept));

export {};
