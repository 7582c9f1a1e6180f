// Splits a list into pages by measuring it, so that a long list or a long name never shrinks or overflows.
//
// A list has data-pages="COLUMNS:SCALE ...". The first choice that holds it all on one page is taken, so a
// short list grows to fill the screen. Otherwise the last choice is, over several pages.

const NARROWEST_COLUMN_VH = 50;

/** Returns the list's pages, each a function that shows it. */
export function paginate(list) {
  const items = [...list.children];
  for (const item of items) item.hidden = false;
  const widest = Math.max(1, Math.floor(list.clientWidth / ((NARROWEST_COLUMN_VH * innerHeight) / 100)));
  let pages = [];
  for (const choice of list.dataset.pages.split(" ")) {
    const [wanted, scale] = choice.split(":").map(Number);
    const columns = Math.min(wanted, widest);
    list.style.setProperty("--columns", columns);
    list.parentElement.style.setProperty("--scale", scale);
    pages = split(items, columns);
    if (pages.length <= 1) break;
  }
  return pages.map((page) => () => {
    for (const item of items) item.hidden = !page.includes(item);
  });
}

// The list wraps into as many columns as it needs, off to the right.
function split(items, columns) {
  const pages = [];
  let [column, left] = [-1, null];
  for (const item of items) {
    if (item.offsetLeft !== left) [column, left] = [column + 1, item.offsetLeft];
    (pages[Math.floor(column / columns)] ??= []).push(item);
  }
  return pages;
}
