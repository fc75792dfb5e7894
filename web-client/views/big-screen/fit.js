// Chooses the columns and the type size with which a whole list fills its space, with no scrolling.

const MOST_COLUMNS = 6;
const MEASURING_PX = 20;
/** A short list gets no larger type than this many rows would. */
const FEWEST_ROWS = 7;
/** Text does not scale exactly, so a line gets a little more than it measured. */
const WIDTH_MARGIN = 1.04;

/**
 * @param {HTMLElement} list whose items are each one line, with all their sizes in em
 * @param {HTMLElement} space
 */
export function fitList(list, space) {
  const count = list.children.length;
  if (count === 0) return;
  list.style.cssText = `font-size: ${MEASURING_PX}px; width: max-content; --rows: ${count}`;
  const { width, height } = list.getBoundingClientRect();

  /** @param {number} columns */
  function scaleWith(columns) {
    const rows = Math.max(Math.ceil(count / columns), FEWEST_ROWS);
    return Math.min(
      space.clientWidth / (columns * width * WIDTH_MARGIN),
      space.clientHeight / ((rows * height) / count),
    );
  }

  let best = 1;
  for (let columns = 2; columns <= MOST_COLUMNS; columns++)
    if (scaleWith(columns) > scaleWith(best)) best = columns;
  list.style.cssText = `font-size: ${Math.floor(MEASURING_PX * scaleWith(best))}px; --rows: ${Math.ceil(count / best)}`;
}
