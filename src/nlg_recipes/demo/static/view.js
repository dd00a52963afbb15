// The controls of a view. Gradio runs this with `element`, `trigger` and `watch` in scope.

const all = (selector) => [...element.querySelectorAll(selector)];
const send = (request) => trigger("click", { request });

element.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  if (!button || button.ariaDisabled) return;
  const { request, download, copy } = button.dataset;
  if (request) send(JSON.parse(request));
  if (download) trigger("download", { suffix: download });
  if (copy) {
    await navigator.clipboard.writeText(copy);
    button.classList.add("copied");
    setTimeout(() => button.classList.remove("copied"), 1500);
  }
});

element.addEventListener("submit", (event) => {
  event.preventDefault();
  const fields = [...new FormData(event.target)].map(([name, value]) => [name, value.trim()]);
  send({ ...JSON.parse(event.target.dataset.request), ...Object.fromEntries(fields) });
});

// Gradio redraws a view element by element, so the focus would stay in its place and not move with its fact.
let focused;
element.addEventListener("focusin", ({ target }) => (focused = target.dataset.request));
watch("value", () => {
  if (!focused || !(element.contains(document.activeElement) || document.activeElement === document.body)) return;
  const { fact } = JSON.parse(focused);
  const same = all("button[data-request]").find((button) => button.dataset.request === focused);
  const control = same ?? element.querySelector(`[data-fact="${fact}"] button`);
  if (control !== document.activeElement) control?.focus();
});
document.addEventListener("pointerdown", () => (focused = undefined));

// Pointing at a fact or at a sentence lights up all that shares one of its numbers.
const ties = (node) => node?.dataset.ties.split(" ").filter(Boolean) ?? [];
for (const type of ["pointerover", "pointerleave", "focusin"]) {
  element.addEventListener(type, ({ target }) => {
    const numbers = ties(target.closest("[data-ties]"));
    for (const node of all("[data-ties]")) {
      node.classList.toggle("lit", ties(node).some((number) => numbers.includes(number)));
    }
  });
}

// Dragging a fact. A drop on a sentence's heading goes before its first fact.
let dragged;
const landing = ({ target, clientY }) => {
  const row = target.closest(".fact, .new-sentence") ?? target.closest(".sentence")?.querySelector(".fact");
  if (!row || dragged === undefined) return {};
  const { top, height } = row.getBoundingClientRect();
  return { row, move: row.matches(".new-sentence") ? "last" : clientY < top + height / 2 ? "before" : "after" };
};
const unmark = () => all("[data-landing]").forEach((row) => delete row.dataset.landing);

element.addEventListener("dragstart", ({ target, dataTransfer }) => {
  if (!target.dataset?.fact) return;
  dragged = Number(target.dataset.fact);
  dataTransfer.setData("text/plain", target.querySelector(".triple").textContent);
});
element.addEventListener("dragover", (event) => {
  const { row, move } = landing(event);
  unmark();
  if (!row) return;
  event.preventDefault();
  row.dataset.landing = move;
});
element.addEventListener("drop", (event) => {
  const { row, move } = landing(event);
  if (!row) return;
  event.preventDefault();
  send({ action: "move", move, fact: dragged, target: Number(row.dataset.fact ?? dragged) });
});
element.addEventListener("dragend", () => {
  dragged = undefined;
  unmark();
});
