// Ordering the seeds by dragging, by the arrows, or by typing a number. Nothing is saved until the button.

const list = document.getElementById("seeds");
const EDGE = 90;

function move(row, position) {
  const others = [...list.children].filter((other) => other !== row);
  const place = Math.max(0, Math.min(position, others.length));
  // The others move around it, because moving the row itself would drop its focus and the pointer.
  row.before(...others.slice(0, place).filter((other) => row.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING));
  row.after(...others.slice(place).filter((other) => row.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_PRECEDING));
  [...list.children].forEach((each, index) => (each.querySelector("input").value = index + 1));
  document.getElementById("moved").textContent = `${row.querySelector("bdi").textContent}: seed ${place + 1}. Not saved yet.`;
}

const positionOf = (row) => [...list.children].indexOf(row);

function step(row, by) {
  move(row, positionOf(row) + by);
  document.activeElement.scrollIntoView({ block: "nearest" });
}

function placeAsTyped(input) {
  const row = input.closest("li");
  if (/^\s*\d+\s*$/.test(input.value)) move(row, Number(input.value) - 1);
  else input.value = positionOf(row) + 1;
}

list?.addEventListener("click", ({ target }) => target.dataset.move && step(target.closest("li"), Number(target.dataset.move)));
list?.addEventListener("change", ({ target }) => placeAsTyped(target));
list?.addEventListener("focusin", ({ target }) => target.select?.());

list?.addEventListener("keydown", (event) => {
  if (!event.target.matches("input") || !["ArrowUp", "ArrowDown", "Enter"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Enter") placeAsTyped(event.target);
  else step(event.target.closest("li"), event.key === "ArrowUp" ? -1 : 1);
  event.target.select();
});

list?.addEventListener("pointerdown", (event) => {
  if (!event.target.matches(".handle")) return;
  event.preventDefault();
  const handle = event.target;
  const row = handle.closest("li");
  let y = event.clientY;

  function follow() {
    const middle = (other) => other.getBoundingClientRect().top + other.offsetHeight / 2;
    const position = [...list.children].filter((other) => other !== row && middle(other) < y).length;
    if (position !== positionOf(row)) move(row, position);
  }
  const scrolling = setInterval(() => {
    if (y < EDGE || y > innerHeight - EDGE) scrollBy(0, y < EDGE ? -14 : 14);
    follow();
  }, 30);

  row.classList.add("dragged");
  handle.setPointerCapture(event.pointerId);
  handle.onpointermove = ({ clientY }) => {
    y = clientY;
    follow();
  };
  handle.onlostpointercapture = () => {
    clearInterval(scrolling);
    handle.onpointermove = null;
    row.classList.remove("dragged");
  };
});
