// A control ignores a click that began before it appeared. A double click begins at its first press.

const DOUBLE_TAP = { milliseconds: 500, pixels: 30 };
// On a control that people press again and again, only a much quicker press is a double click.
const STEADY_MILLISECONDS = 200;

const appeared = new WeakMap();
let [previous, press] = [{}, {}];
let began = 0;

export function markNew(node) {
  appeared.set(node, performance.now());
  return node;
}

export const isTap = (click) => click.detail > 0 && press.pointerType !== "mouse";

function dropEarlyClick(event) {
  if (event.detail === 0) return; // From the keyboard.
  // Not every phone counts taps in the click's detail.
  const gap = press.timeStamp - previous.timeStamp;
  const isNear = Math.hypot(press.x - previous.x, press.y - previous.y) < DOUBLE_TAP.pixels;
  if (event.target.matches(".steady")) began = (isNear && gap < STEADY_MILLISECONDS ? previous : press).timeStamp;
  else if (event.detail === 1 && !(isTap(event) && isNear && gap < DOUBLE_TAP.milliseconds)) began = press.timeStamp;
  const path = event.composedPath();
  const control = path.indexOf(event.target.closest("button, a"));
  if (control >= 0 && path.slice(control).some((node) => appeared.get(node) > began)) {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("pointerdown", (event) => ([previous, press] = [press, event]), true);
addEventListener("click", dropEarlyClick, true);
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
