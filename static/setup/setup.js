// The set-up pages: the browser's time zone, and the order of the tie-breaks.

if (document.getElementById("find-rule")) import("./find-rule.js");

const zones = document.querySelector("select[data-browser-zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some((option) => option.value === here)) zones.value = here;

// The neighbor is moved and not the row itself, so that the pressed button keeps the focus.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-move]");
  if (!button) return;
  const row = button.closest("li");
  if (button.dataset.move === "up" && row.previousElementSibling) row.after(row.previousElementSibling);
  if (button.dataset.move === "down" && row.nextElementSibling) row.before(row.nextElementSibling);
  const place = [...row.parentElement.children].indexOf(row) + 1;
  const status = row.closest("fieldset").querySelector("[role=status]");
  status.textContent = `${row.querySelector("span").textContent} is number ${place}.`;
});
