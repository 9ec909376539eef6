// Elements, files and phrases. Text only ever goes in as text.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const range = (length) => Array.from({ length }, (_, index) => index);
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const splitWords = (text) => text.split(/[\n,;\t]/).map((word) => word.trim()).filter(Boolean);
export const placeName = ([row, column]) => `row ${row + 1}, column ${column + 1}`;
export const keysOf = (cells) => new Set(cells.map(String));

export function counted(count, noun, plural = `${noun}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

export function setItems(list, texts) {
  list.replaceChildren(...texts.map((text) => element("li", {}, capitalised(text))));
}

/** Options are [value, text]. They are left alone if unchanged, which keeps the scrolling. */
export function setOptions(select, options) {
  const drawn = JSON.stringify(options), chosen = select.value;
  if (select.drawn === drawn) return;
  select.drawn = drawn;
  select.replaceChildren(...options.map(([value, text]) => new Option(text, value)));
  select.selectedIndex = Math.max(0, options.findIndex(([value]) => String(value) === chosen));
}

export function onSubmit(form, action) {
  form.onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

export function chooseFile(accept, use) {
  const input = element("input", { type: "file", accept });
  input.onchange = () => input.files[0] && use(input.files[0]);
  input.click();
}

export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
