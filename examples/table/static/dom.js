// Building the page. Strings always become text nodes, so nobody's words are read as HTML.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child));
  return made;
}

export function button(label, onclick, className = "") {
  const made = element("button", { type: "button", className, onclick }, label);
  made.dataset.key = label;
  return made;
}

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1).replaceAll("_", " ");

let noticeTimer;

export function notify(text, { lasting = false } = {}) {
  clearTimeout(noticeTimer);
  byId("notice").textContent = text && capitalised(text);
  if (text && !lasting) noticeTimer = setTimeout(() => notify(""), 4000);
}
