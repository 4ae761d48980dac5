// Pages are drawn afresh on every change and merged into what is there, so focus and scrolling stay put.

const SVG_TAGS = ["svg", "use"];
const SET_BY_FIT = ["style", "data-layout", "data-scrolls"];
const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange", "onsubmit"]);

/**
 * An element. Text is only ever added as text, never as markup.
 * @param {string} spec a tag and its classes, like "button.primary.big"
 * @param {Record<string, unknown> | null} [attributes] `key` keeps an element's identity; `vars` sets CSS variables
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function h(spec, attributes, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = /** @type {HTMLElement} */ (
    SVG_TAGS.includes(tag)
      ? document.createElementNS("http://www.w3.org/2000/svg", tag)
      : document.createElement(tag)
  );
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) continue;
    if (name === "class") classes.push(...Object.entries(value).flatMap(([word, on]) => (on ? [word] : [])));
    else if (name === "vars")
      Object.entries(value).forEach(([key, size]) => element.style.setProperty(`--${key}`, size));
    else if (name.startsWith("on")) Object.assign(element, { [name]: value });
    else element.setAttribute(name === "key" ? "data-key" : name, String(value));
  }
  if (classes.length) element.setAttribute("class", classes.join(" "));
  element.append(...nodes(children));
  return element;
}

/** @param {Child} child @returns {Node[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child instanceof Node) return [child];
  return child || child === 0 ? [document.createTextNode(String(child))] : [];
}

/** @param {Node} node */
const identity = (node) =>
  node.nodeName + (node instanceof Element ? (node.getAttribute("data-key") ?? "") : "");

/**
 * Make `parent`'s children match `content`.
 * @param {Element} parent @param {Child} content
 * @param {Node[]} [added] collects the nodes that are new
 */
export function merge(parent, content, added = []) {
  const spare = [...parent.childNodes];
  const spareIdentities = spare.map(identity);
  const pairs = nodes(content).map((fresh) => {
    const at = spareIdentities.indexOf(identity(fresh));
    if (at >= 0) spareIdentities.splice(at, 1);
    return { fresh, old: at < 0 ? null : spare.splice(at, 1)[0] };
  });
  spare.forEach((node) => node.remove());
  pairs.forEach(({ fresh, old }, index) => {
    const node = old ?? fresh;
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    if (!old) added.push(fresh);
    else if (old instanceof Element)
      update(/** @type {HTMLElement} */ (old), /** @type {HTMLElement} */ (fresh), added);
    else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  });
  return added;
}

/** @param {HTMLElement} old @param {HTMLElement} fresh @param {Node[]} added */
function update(old, fresh, added) {
  if (old === fresh || (fresh.classList.contains("card") && old.isEqualNode(fresh))) return;
  // Its owner fills it, so that a redraw cannot take the focus from a box that is being typed in.
  if (fresh.hasAttribute("data-filled-by-hand")) return;
  const fitted = fresh.hasAttribute("data-fit") ? SET_BY_FIT : [];
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name) || fitted.includes(name)) continue;
    // The content security policy allows styles only through the style object.
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) Object.assign(old, { [name]: fresh[name] });
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement) {
    old.checked = fresh.checked;
    if (fresh.hasAttribute("value") && old.value !== fresh.value) old.value = fresh.value;
  }
  merge(old, [...fresh.childNodes], added);
}
