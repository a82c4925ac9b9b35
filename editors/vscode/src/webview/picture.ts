/** The script of the picture panel. */

import type { FromPage, ToPage } from "./messages";

/** A picture shrinks to fit the panel, but scrolls rather than become too small to read. */
const SMALLEST_SCALE = 0.75;

const editor = acquireVsCodeApi();
const main = document.querySelector("main") as HTMLElement;
const notice = document.getElementById("notice") as HTMLElement;
let drawn = "";

function send(message: FromPage): void {
  editor.postMessage(message);
}

function follow({ target }: Event): void {
  const index = (target as Element).closest("[data-target]")?.getAttribute("data-target");
  if (index) send({ kind: "jump", target: Number(index) });
}

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  notice.hidden = data.isCurrent;
  main.inert = !data.isCurrent;
  // Drawing the same picture again would lose the keyboard focus.
  if (data.svg === drawn) return;
  main.innerHTML = drawn = data.svg;
  const svg = main.firstElementChild as SVGSVGElement;
  svg.style.minWidth = `${String(svg.width.baseVal.value * SMALLEST_SCALE)}px`;
});
main.addEventListener("click", follow);
main.addEventListener("keydown", (event) => {
  if (event.key === "Enter") follow(event);
});
send({ kind: "ready" });
