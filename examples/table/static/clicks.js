// A control ignores a click that began before it appeared. A double click begins at its first press.

const DOUBLE_TAP = { milliseconds: 500, pixels: 30 };

const appeared = new WeakMap();
let press = {};
let isDoubleTap = false;
let began = 0;

export function markNew(node) {
  appeared.set(node, performance.now());
  return node;
}

export const isTap = (click) => click.detail > 0 && press.pointerType !== "mouse";

function notePress(event) {
  // Not every phone counts taps in the click's detail.
  const isNear = Math.hypot(event.x - press.x, event.y - press.y) < DOUBLE_TAP.pixels;
  isDoubleTap = event.pointerType !== "mouse" && isNear && event.timeStamp - press.timeStamp < DOUBLE_TAP.milliseconds;
  press = event;
}

function dropEarlyClick(event) {
  if (event.detail === 0) return; // From the keyboard.
  if (event.detail === 1 && !isDoubleTap) began = press.timeStamp;
  const path = event.composedPath();
  const control = path.indexOf(event.target.closest("button, a"));
  if (control >= 0 && path.slice(control).some((node) => appeared.get(node) > began)) {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("pointerdown", notePress, true);
addEventListener("click", dropEarlyClick, true);
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
