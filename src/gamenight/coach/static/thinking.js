// The server answers 202 until the coach has finished.
async function reloadWhenReady() {
  const response = await fetch(location.href).catch(() => null);
  if (response && response.status !== 202) location.reload();
  else setTimeout(reloadWhenReady, 500);
}
reloadWhenReady();

export {};
