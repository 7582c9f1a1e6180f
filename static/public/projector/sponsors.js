// Sponsors' logos, which take turns in the heading.

const TURN_MS = 8000;
const place = document.getElementById("sponsors");
let turns = 0;

function show() {
  for (const [index, logo] of [...place.children].entries()) logo.hidden = index !== turns % place.children.length;
}

export function setSponsors(sponsors) {
  place.replaceChildren(...sponsors.map(({ name, logo }) => Object.assign(new Image(), { alt: name, src: logo })));
  place.hidden = !sponsors.length;
  show();
}

setInterval(() => {
  turns += 1;
  show();
}, TURN_MS);
