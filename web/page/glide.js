// Moves elements from where they were to where a change puts them, unless the reader wants no motion.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {WeakMap<HTMLElement, Animation>} */
const flights = new WeakMap();

/**
 * @param {HTMLElement[]} elements
 * @param {number} duration in milliseconds
 * @param {() => void} change
 * @param {(element: HTMLElement) => { x: number, y: number } | undefined} stopover where an element pauses on the way
 */
export function glide(elements, duration, change, stopover = () => undefined) {
  const moving = duration > 0 && !stillness.matches ? elements.filter((element) => element.isConnected) : [];
  const before = moving.map((element) => element.getBoundingClientRect());
  for (const element of elements) flights.get(element)?.cancel();
  change();
  const after = moving.map((element) => ({ box: element.getBoundingClientRect(), stop: stopover(element) }));
  moving.forEach((element, index) => {
    const { box, stop } = after[index];
    const at = (/** @type {{ x: number, y: number }} */ { x, y }) => `${x - box.x}px ${y - box.y}px`;
    const [start, end] = [{ translate: at(before[index]), easing: "ease-in-out" }, { translate: "0 0" }];
    if (stop) {
      const raised = {
        translate: at(stop),
        scale: 1.25,
        boxShadow: "0 0.3rem 1.5rem #000",
        zIndex: 3,
        easing: "ease-in-out",
      };
      const frames = [
        { ...start, zIndex: 3 },
        { ...raised, offset: 0.3 },
        { ...raised, offset: 0.65 },
        { ...end, zIndex: 3 },
      ];
      flights.set(element, element.animate(frames, duration));
    } else if (before[index].x !== box.x || before[index].y !== box.y) {
      flights.set(element, element.animate([start, end], duration));
    }
  });
}
