// Finding the largest text size at which a box holds its content.

const STEP = 0.95;

/** By layout size, which a card in flight does not change. @param {HTMLElement} box */
export function holds(box) {
  const content = /** @type {HTMLElement} */ (box.firstElementChild);
  return content.offsetHeight <= box.clientHeight && content.offsetWidth <= box.clientWidth;
}

/** Leaves the box at the largest size that fits, or at the smallest if none does. @param {HTMLElement} box @param {number} most @param {number} least */
export function search(box, most, least) {
  const sizes = [least];
  while (sizes[0] / STEP <= most) sizes.unshift(sizes[0] / STEP);
  const fitsAt = (/** @type {number} */ index) => (
    (box.style.fontSize = `${sizes[index].toFixed(2)}px`),
    holds(box)
  );
  let [low, high] = [0, sizes.length - 1];
  if (!fitsAt(high)) return false;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fitsAt(middle)) high = middle;
    else low = middle + 1;
  }
  return fitsAt(low);
}
