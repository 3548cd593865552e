// A player's own sheet: unsent words outlast a look at another page, and its state stays true.
(() => {
  const POLL_MS = 8000;
  const box = () => document.getElementById("sheet-1");

  // Words that were typed over another text are stale: that has been sent or saved since.
  const [over, typed] = JSON.parse(sessionStorage.sheet ?? "[]");
  const basis = () => `${document.querySelector(".who").textContent} ${box().defaultValue}`;
  if (over === basis() && typed !== box().value) {
    box().value = typed;
    box().form.dataset.edited = "";
  } else delete sessionStorage.sheet;

  document.addEventListener("input", ({ target }) => {
    if (target === box()) sessionStorage.sheet = JSON.stringify([basis(), target.value]);
  });

  // The pulse tells only of publications, and a sheet's state changes without one.
  setInterval(async () => {
    if (document.hidden || !document.getElementById("trouble").hidden) return;
    const desk = await fetch("/api/orders").then((answer) => answer.json()).catch(() => null);
    const shown = JSON.stringify(JSON.parse(document.getElementById("state").dataset.desk));
    if (desk?.state && shown !== JSON.stringify([desk.state, desk.open, desk.due, desk.overdue, desk.sent])) document.dispatchEvent(new Event("stale"));
  }, POLL_MS);
})();
