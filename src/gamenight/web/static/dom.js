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
  if (classes.length) element.setAttribute("class", classes.join(" "));
  element.append(...nodes(children));
  return withAttributes(element, attributes);
}

/** @param {HTMLElement} element @param {Record<string, any> | null} [attributes] as `h` takes them */
export function withAttributes(element, attributes) {
  for (const name in attributes) {
    const value = attributes[name];
    if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) continue;
    if (name === "class") for (const word in value) value[word] && element.classList.add(word);
    else if (name === "vars") for (const key in value) element.style.setProperty(`--${key}`, value[key]);
    else if (name.startsWith("on")) Object.assign(element, { [name]: value });
    else element.setAttribute(name === "key" ? "data-key" : name, value);
  }
  return element;
}

/** @param {Child} child @param {Node[]} [found] */
function nodes(child, found = []) {
  if (Array.isArray(child)) for (const part of child) nodes(part, found);
  else if (child instanceof Node) found.push(child);
  else if (child || child === 0) found.push(document.createTextNode(String(child)));
  return found;
}

/** Quicker than spreading `childNodes`. @param {Node} parent */
function childrenOf(parent) {
  const children = [];
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** @type {WeakMap<Node, {inputs: unknown[], content: () => Child} | undefined>} */
const RECIPES = new WeakMap();

/**
 * For a part that most taps leave alone. `merge` draws its content only when one of `inputs` has changed.
 * Until then it is empty, so it must hold no control that a lesson marks.
 * @param {HTMLElement} element @param {unknown[]} inputs @param {() => Child} content
 */
export function memo(element, inputs, content) {
  RECIPES.set(element, { inputs, content });
  return withAttributes(element, { "data-memo": "" });
}

/** @param {Node} added */
function fillMemos(added) {
  if (added instanceof Element)
    for (const part of [added, ...added.querySelectorAll("[data-memo]")])
      part.append(...nodes(RECIPES.get(part)?.content()));
  return added;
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
  const spare = childrenOf(parent);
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
    if (!old) added.push(fillMemos(fresh));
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
  for (const name of new Set(old.getAttributeNames().concat(fresh.getAttributeNames()))) {
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name) || fitted.includes(name)) continue;
    // The content security policy allows styles only through the style object.
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) if (old[name] !== fresh[name]) Object.assign(old, { [name]: fresh[name] });
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement) {
    old.checked = fresh.checked;
    if (fresh.hasAttribute("value") && old.value !== fresh.value) old.value = fresh.value;
  }
  const [before, recipe] = [RECIPES.get(old), RECIPES.get(fresh)];
  if (before || recipe) RECIPES.set(old, recipe);
  if (!recipe) merge(old, childrenOf(fresh), added);
  else if (recipe.inputs.some((input, at) => input !== before?.inputs[at]))
    merge(old, recipe.content(), added);
}
