// Saving and opening the backup file, which is the one that Game night on a computer saves and opens.
import { h } from "../../web/static/dom.js";

/** An iPhone's home-screen app shows a download with no way back, so there it is shared. @param {File} file */
export async function saveFile(file) {
  if (navigator.standalone && navigator.canShare?.({ files: [file] }))
    return navigator.share({ files: [file] }).catch(() => {});
  h("a", { href: URL.createObjectURL(file), download: file.name }).click();
}

/** @param {Uint8Array<ArrayBuffer>} bytes @param {string} name */
const saveBackup = (bytes, name) => saveFile(new File([bytes], name, { type: "application/octet-stream" }));

/** @param {import("./store.js").Copy} copy */
function copyButton({ name, made, bytes }) {
  const when = new Date(made).toLocaleString("en-US", { dateStyle: "medium", timeStyle: "short" });
  const what = name.startsWith("before-restore") ? "opening a backup" : "a new version";
  return h(
    "button",
    { onclick: () => saveBackup(bytes, name) },
    `Save the games from before ${what}, ${when}`,
  );
}

/** @param {(backup: File) => Promise<string>} restore */
function openForm(restore) {
  const field = /** @type {HTMLInputElement} */ (h("input", { type: "file", required: true }));
  const button = /** @type {HTMLButtonElement} */ (h("button.danger", null, "Replace this phone’s games"));
  const refusal = h("p.notice.bad", { role: "alert", hidden: true });

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    button.disabled = true;
    refusal.textContent = await restore(/** @type {FileList} */ (field.files)[0]);
    refusal.hidden = !refusal.textContent;
    button.disabled = false;
  }

  const warning = "It replaces everything on this phone. A copy of what is here now is kept.";
  return h(
    "details",
    null,
    h("summary", null, "Open a backup"),
    h(
      "form.stack",
      { onsubmit },
      h("p", null, warning),
      h("label.field", null, "Backup file", field),
      refusal,
      button,
    ),
  );
}

/** @param {import("./store.js").Store} store @param {((backup: File) => Promise<string>) | null} restore if Python is running */
export async function backupControls(store, restore) {
  const today = new Date().toLocaleDateString("sv"); // as 2025-03-31
  const save = async () => saveBackup(await store.file(), `gamenight-${today}.sqlite3`);
  const copies = (await store.copies()).reverse();
  return h(
    "div.stack",
    null,
    (await store.file()).length > 0 && h("button", { onclick: save }, "Save a backup"),
    restore && openForm(restore),
    copies.length > 0 &&
      h("details", null, h("summary", null, "Earlier copies"), h("div.stack", null, copies.map(copyButton))),
  );
}
