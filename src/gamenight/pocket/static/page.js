// Runs first in each of the app's pages. The service worker sees all that a page fetches, but only those of
// its navigations that stay under the site's path, so links and forms are moved there as they are used.
(() => {
  const root = new URL("app", parent.location.href).pathname;
  document.documentElement.dataset.root = root;

  /** @param {Element | null} element @param {string} attribute */
  function moveUnderRoot(element, attribute) {
    const address = element?.getAttribute(attribute);
    const url = address && new URL(address, location.href);
    if (url && url.href.startsWith(`${location.origin}/`) && !url.pathname.startsWith(`${root}/`))
      element?.setAttribute(attribute, root + url.href.slice(location.origin.length));
  }

  /** Browsers take a download straight to the host, which has none of them. @param {HTMLAnchorElement} link */
  async function download(link) {
    const response = await fetch(link.href);
    if (!response.ok) return location.assign(link.href);
    const named = response.headers
      .get("content-disposition")
      ?.match(/filename="(.*)"|filename\*=UTF-8''(.*)/);
    const name = named ? (named[1] ?? decodeURIComponent(named[2])) : link.download;
    const content = await response.blob();
    parent.pocket.saveFile(new File([content], name, { type: content.type }));
  }

  /** @param {Event} event */
  function follow(event) {
    const link = /** @type {HTMLAnchorElement | null} */ (
      /** @type {Element} */ (event.target).closest("a[href]")
    );
    moveUnderRoot(link, "href");
    if (event.type === "click" && link?.hasAttribute("download") && link.origin === location.origin) {
      event.preventDefault();
      download(link);
    }
  }

  /** @param {SubmitEvent} event */
  function submit({ target, submitter }) {
    moveUnderRoot(/** @type {Element} */ (target), "action");
    moveUnderRoot(submitter, "formaction");
  }

  for (const use of ["click", "auxclick", "contextmenu"]) addEventListener(use, follow, true);
  addEventListener("submit", submit, true);
  // A form that a script sends has no event.
  const send = HTMLFormElement.prototype.submit;
  HTMLFormElement.prototype.submit = function () {
    moveUnderRoot(this, "action");
    send.call(this);
  };
})();
