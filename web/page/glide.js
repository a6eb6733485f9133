// Moves elements from where they were to where a change puts them, unless the reader wants no motion.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {WeakMap<HTMLElement, Animation>} */
const flights = new WeakMap();

/**
 * @param {HTMLElement[]} elements
 * @param {number} duration in milliseconds
 * @param {() => void} change
 * @param {() => Map<HTMLElement, { x: number, y: number, scale: number }>} stopovers where some pause on the way
 */
export function glide(elements, duration, change, stopovers = () => new Map()) {
  const moving = duration > 0 && !stillness.matches ? elements.filter((element) => element.isConnected) : [];
  const before = moving.map((element) => element.getBoundingClientRect());
  for (const element of elements) flights.get(element)?.cancel();
  change();
  if (!moving.length) return;
  const stops = stopovers();
  const after = moving.map((element) => ({ box: element.getBoundingClientRect(), stop: stops.get(element) }));
  moving.forEach((element, index) => {
    const { box, stop } = after[index];
    const at = (/** @type {{ x: number, y: number }} */ { x, y }) => `${x - box.x}px ${y - box.y}px`;
    const [start, end] = [{ translate: at(before[index]), easing: "ease-in-out" }, { translate: "0 0" }];
    if (stop) {
      const raised = {
        translate: at(stop),
        scale: stop.scale,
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
