// The Teams page: search, check-in without leaving the page, and sign-ups as they arrive.

import "../shared/live.js";
import { fetchPage, replaceParts } from "../shared/parts.js";

const marks = document.getElementById("marks");
const find = document.getElementById("find");
const unsaved = document.getElementById("unsaved");
const REFRESH_MS = 1000; // During play every hand is a change, so refreshes are gathered up.

const plain = (text) => text.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase();
const rows = () => [...document.querySelectorAll("[data-find]")];

/** The check-in button of the one team that the search leaves, if it is not in yet. */
function onlyMatch() {
  const shown = rows().filter((row) => !row.hidden);
  return find.value.trim() && shown.length === 1 ? shown[0].querySelector(".due") : null;
}

function filter() {
  const words = plain(find.value).split(/\s+/).filter(Boolean);
  for (const row of rows()) row.hidden = !words.every((word) => plain(row.dataset.find).includes(word));
  const shown = rows().filter((row) => !row.hidden).length;
  const found = `${shown || "No"} team${shown === 1 ? "" : "s"} found.${onlyMatch() ? " Press Enter to check them in." : ""}`;
  document.getElementById("found").textContent = words.length ? found : "";
}

find.addEventListener("input", filter);
find.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !onlyMatch()) return;
  marks.requestSubmit(onlyMatch());
  find.select();
});

// Requests go one at a time, so that an older list never replaces a newer one.
let queue = Promise.resolve();
let pressing = false;
let refresh = null;

function show(page) {
  if (!page) return;
  const ticks = [...document.querySelectorAll("#solos [type=checkbox]")].map((box) => [box.id, box.checked]);
  replaceParts(page, ["summary", "crowds", "team-list", "solos", "waiting-list", "sign-up-count"]);
  for (const [id, checked] of ticks) {
    const box = document.getElementById(id);
    if (box) box.checked = checked;
  }
  filter();
}

marks.addEventListener("submit", (event) => {
  event.preventDefault();
  const body = new FormData(marks);
  body.set("mark", event.submitter.value);
  queue = queue
    .then(() => fetchPage(marks.action, body))
    .then((page) => {
      unsaved.hidden = true;
      show(page);
      document.querySelector("[data-problem]")?.scrollIntoView({ block: "center" });
    })
    .catch(() => {
      unsaved.hidden = false;
      unsaved.scrollIntoView({ block: "center" });
    });
});

// The second half of a double click would land on the new button, and undo the first.
document.addEventListener("click", (event) => event.detail > 1 && event.target.form === marks && event.preventDefault());

// A button that is replaced between press and release gets no click.
document.addEventListener("pointerdown", () => (pressing = true));
for (const name of ["pointerup", "pointercancel"]) document.addEventListener(name, () => (pressing = false));

function refreshSoon() {
  refresh ??= setTimeout(() => {
    refresh = null;
    queue = queue
      .then(() => fetchPage(`${marks.action}?revision=${document.getElementById("summary").dataset.drawnFrom}`))
      .then((page) => (pressing ? refreshSoon() : show(page)))
      .catch(() => {}); // The stream reports the next change, or its own return.
  }, REFRESH_MS);
}
marks.addEventListener("revision", refreshSoon);

const file = document.getElementById("file");
file.addEventListener("change", () => {
  const most = Number(file.dataset.most);
  // An event's export holds logos and games beside its sign-ups.
  const tooLarge = file.files[0]?.size > most && !/\.json$/i.test(file.files[0].name);
  file.setCustomValidity(tooLarge ? `A roster can be ${most / 2 ** 20} MB at most.` : "");
  if (file.files.length) file.form.requestSubmit();
});

document.querySelector("[data-focus] :is(input:not([type=hidden]), textarea)")?.focus();
