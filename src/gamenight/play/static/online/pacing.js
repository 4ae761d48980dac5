// Other people's moves are shown one at a time, however quickly they arrive.
import { last } from "../../../web/static/words.js";

const GAP = { slow: 1_300, normal: 700, fast: 300, instant: 0 };
const LONGEST_QUEUE = 8;

/** @param {Update} update */
const lookingTime = ({ pace, news }) => GAP[pace] * (last(news)?.pause ?? 1);

/** @param {(update: Update) => void} show */
export function paced(show) {
  /** @type {Update[]} */
  const queue = [];
  let shownNumber = -1;
  let freeAt = 0;
  let timer = 0;

  function advance() {
    clearTimeout(timer);
    while (queue.length) {
      const [next] = queue;
      const mover = last(next.news)?.seat ?? -1;
      const byOthers = next.number !== shownNumber && !next.mine.includes(mover);
      const wait = freeAt - performance.now();
      if (byOthers && wait > 0 && queue.length <= LONGEST_QUEUE && !document.hidden) {
        timer = setTimeout(advance, wait);
        return;
      }
      if (next.number !== shownNumber) freeAt = performance.now() + lookingTime(next);
      shownNumber = next.number;
      queue.shift();
      show(next);
    }
  }

  return (/** @type {Update} */ update) => {
    queue.push(update);
    advance();
  };
}
