// The roster's preview follows each change to its columns and rows.

import { fetchPage, replaceParts } from "../shared/parts.js";

const form = document.getElementById("roster");
let latest = 0;

form.addEventListener("change", async (event) => {
  const asked = ++latest;
  if (event.target.name === "checked_in" && !form.ariaBusy) return;
  form.ariaBusy = "true";
  try {
    const page = await fetchPage(form.action, new FormData(form));
    if (asked !== latest) return;
    const { scrollLeft } = document.getElementById("grid");
    replaceParts(page, ["preview"]);
    document.getElementById("grid").scrollLeft = scrollLeft;
    form.ariaBusy = null;
  } catch {
    form.submit(); // A whole page shows what is wrong, be it the network or the sign-in.
  }
});
