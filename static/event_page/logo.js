// Refuses a logo that is too large before it is sent over the hall's Wi-Fi.

const form = document.querySelector("[data-most]");
form?.elements.file.addEventListener("change", ({ target }) => {
  const most = Number(form.dataset.most);
  target.setCustomValidity(target.files[0]?.size > most ? `A logo can be ${most / 2 ** 20} MB at most.` : "");
  target.reportValidity();
});
