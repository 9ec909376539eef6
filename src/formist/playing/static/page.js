// What every kind of puzzle's page has. Text is always inserted as text, never as HTML.

/**
 * @typedef {object} Content What page.py wrote into the page.
 * @property {string} id
 * @property {string} author
 * @property {string} copyright
 * @property {string[]} notes
 * @property {boolean} hasKey Whether the solver may check and reveal.
 * @property {Record<string, string>} labels
 * @property {unknown} puzzle
 */

/**
 * Finds an element that page.html must have.
 * @param {string} selector
 */
export function part(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

const bytes = Uint8Array.from(atob(part("#content").textContent), (byte) => byte.charCodeAt(0));
/** @type {Content} */
export const content = JSON.parse(new TextDecoder().decode(bytes));
export const labels = content.labels;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Pressing it leaves the focus where it was, so that a phone's keyboard stays up.
 * @param {() => void} action
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function button(action, attributes, ...children) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("mousedown", (event) => event.preventDefault());
  made.addEventListener("click", action);
  return made;
}

/**
 * Adds a menu to the tools.
 * @param {string} name
 * @param {[string, () => void][]} choices
 */
export function addMenu(name, choices) {
  const summary = element("summary", {}, name);
  const buttons = choices.map(([label, action]) => button(action, {}, label));
  const menu = element("details", {}, summary, element("div", { role: "group", "aria-label": name }, ...buttons));
  const close = () => {
    if (menu.contains(document.activeElement)) summary.focus();
    menu.open = false;
  };
  summary.addEventListener("mousedown", (event) => event.preventDefault());
  document.addEventListener("click", (event) => menu.open && event.target !== summary && close());
  document.addEventListener("keydown", (event) => menu.open && event.key === "Escape" && close());
  part("#tools").append(menu);
}

/**
 * Adds a list beside the grid.
 * @param {string} heading
 * @param {HTMLElement[]} items
 * @param {string} kind
 */
export function addList(heading, items, kind) {
  const list = element("ul", {}, ...items.map((item) => element("li", {}, item)));
  const section = element("section", { class: kind, "aria-label": heading }, element("h2", {}, heading), list);
  if (items.length) part("#lists").append(section);
}

/**
 * A label with a value in place of each {}.
 * @param {string} label
 * @param {number[]} values
 */
export function worded(label, ...values) {
  return label.replaceAll("{}", () => String(values.shift()));
}

/**
 * Shows a message until the next one. It may come with a way to take back what was just done.
 * @param {string} message
 * @param {() => void} [undo]
 */
export function say(message, undo) {
  const status = part("#status");
  if (status.textContent !== message) status.textContent = message;
  status.nextElementSibling?.remove();
  if (undo) status.after(button(undo, {}, labels.undo));
}

/**
 * Says something to a screen reader alone.
 * @param {string} message
 */
export function speak(message) {
  part("#spoken").textContent = message;
}

/**
 * Lays the cells out in rows.
 * @param {HTMLElement[]} cells
 * @param {number} width
 */
export function drawGrid(cells, width) {
  const grid = part("#grid");
  grid.setAttribute("aria-label", document.title);
  document.body.style.setProperty("--columns", String(width));
  document.body.style.setProperty("--rows", String(cells.length / width));
  for (let start = 0; start < cells.length; start += width) {
    grid.append(element("div", { role: "row" }, ...cells.slice(start, start + width)));
  }
}

/**
 * Where a cell is, in words. Cells are numbered from 0, in reading order.
 * @param {number} cell
 * @param {number} width
 */
export function placeOf(cell, width) {
  return worded(labels.place, Math.floor(cell / width) + 1, (cell % width) + 1);
}

/** @type {Record<string, number[] | undefined>} The rows and columns that each key moves by. */
export const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/**
 * The next cell in a direction, past any blocks, or else the same cell.
 * @param {unknown[]} cells These are null for blocks.
 * @param {number} width
 * @param {number} from
 * @param {number[]} step
 */
export function neighbour(cells, width, from, [down, along]) {
  let [row, column] = [Math.floor(from / width), from % width];
  while (true) {
    row += down;
    column += along;
    if (row < 0 || column < 0 || column >= width || row * width >= cells.length) return from;
    if (cells[row * width + column]) return row * width + column;
  }
}

/**
 * Shows the credits and the notes.
 * @param {string} help
 */
export function introduce(help) {
  /** @param {string} text */
  const paragraph = (text) => element("p", { dir: "auto" }, text);
  part("#heading").append(paragraph(content.author));
  part("#notes").append(...content.notes.map(paragraph));
  part("footer").append(element("p", { id: "help" }, help), paragraph(content.copyright));
}

// Safari lays its keyboard over the page, so the bar at the foot of a phone must be lifted clear.
for (const change of ["resize", "scroll"]) {
  visualViewport?.addEventListener(change, () => {
    const covered = visualViewport ? innerHeight - visualViewport.height - visualViewport.offsetTop : 0;
    document.body.style.setProperty("--covered", `${Math.max(0, covered)}px`);
  });
}
