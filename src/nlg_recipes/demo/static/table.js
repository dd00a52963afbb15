// A table of plain inputs, which suit a phone and a keyboard better than Gradio's grid. Its value is a list of rows.
// Gradio runs this with `element`, `props` and `watch` in scope.

const body = element.querySelector("tbody");
const blankRow = element.querySelector("template").content.firstElementChild;
const inputs = (row) => [...row.querySelectorAll("input")];
const values = () => [...body.rows].map((row) => inputs(row).map((input) => input.value));
const rowAt = (index) => body.rows[index] ?? body.appendChild(blankRow.cloneNode(true));

function fill(rows, top = 0, left = 0) {
  rows.forEach((cells, down) => {
    inputs(rowAt(top + down)).slice(left, left + cells.length).forEach((input, across) => (input.value = cells[across]));
  });
}

// Keep an empty row at the end, and number the rows as messages do.
function tidy() {
  while (body.rows.length < 3 || values().at(-1).some(Boolean)) rowAt(body.rows.length);
  for (const [index, row] of [...body.rows].entries()) {
    row.cells[0].textContent = index + 1;
    for (const control of row.querySelectorAll("[data-label]")) {
      control.ariaLabel = `${control.dataset.label}, row ${index + 1}`;
    }
  }
}

function changed() {
  tidy();
  props.value = values();
}

function show() {
  if (JSON.stringify(props.value) === JSON.stringify(values())) return;
  body.replaceChildren();
  fill(props.value);
  tidy();
}

body.addEventListener("input", changed);
body.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  const index = target.closest("tr").sectionRowIndex;
  body.deleteRow(index);
  changed();
  body.rows[Math.min(index, body.rows.length - 1)].querySelector("button").focus();
});
body.addEventListener("keydown", ({ key, target, isComposing }) => {
  const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[key];
  if (!step || isComposing || !target.matches("input")) return;
  const row = target.closest("tr");
  const next = body.rows[row.sectionRowIndex + step];
  if (next) inputs(next)[key === "Enter" ? 0 : inputs(row).indexOf(target)].focus();
});
body.addEventListener("paste", (event) => {
  const lines = event.clipboardData.getData("text").split(/[\r\n]+/).filter((line) => line.trim());
  const row = event.target.closest("tr");
  const left = inputs(row).indexOf(event.target);
  const rows = lines.map((line) => line.split(line.includes("\t") || left > 0 ? "\t" : " | "));
  if (rows.flat().length < 2) return;
  event.preventDefault();
  // Cells that find no column join the value, where they are seen, so that nothing is cut silently.
  const fitted = rows.map((cells) => (cells.length + left > 3 ? [...cells.splice(0, 2 - left), cells.join(" | ")] : cells));
  fill(fitted, row.sectionRowIndex, left);
  changed();
});

watch("value", show);
show();
tidy();
