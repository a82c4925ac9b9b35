/** The script of the picture panel. */

import type { FromPage, ToPage } from "./messages";

const RESIZE_SETTLE_MS = 80;

const editor = acquireVsCodeApi();
const main = document.querySelector("main") as HTMLElement;
const notice = document.getElementById("notice") as HTMLElement;
let drawn = "";
let reportedWidth = 0;
let resizeTimer: number | undefined;

function send(message: FromPage): void {
  editor.postMessage(message);
}

function reportWidth(): void {
  if (main.clientWidth === reportedWidth) return;
  reportedWidth = main.clientWidth;
  send({ kind: "width", width: reportedWidth });
}

function follow({ target }: Event): void {
  const index = (target as Element).closest("[data-target]")?.getAttribute("data-target");
  if (index) send({ kind: "jump", target: Number(index) });
}

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  editor.setState(data.subject);
  notice.hidden = data.isCurrent;
  main.inert = !data.isCurrent;
  // Drawing the same picture again would lose the keyboard focus.
  if (data.svg !== drawn) main.innerHTML = drawn = data.svg;
});
main.addEventListener("click", follow);
main.addEventListener("keydown", (event) => {
  if (event.key === "Enter") follow(event);
});
new ResizeObserver(() => {
  clearTimeout(resizeTimer);
  resizeTimer = window.setTimeout(reportWidth, RESIZE_SETTLE_MS);
}).observe(main);
reportWidth();
