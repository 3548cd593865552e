// The pulse tells a player only of publications, and their sheet's state changes without one.
setInterval(async () => {
  if (document.hidden || !document.getElementById("trouble").hidden) return;
  const desk = await fetch("/api/orders").then((answer) => answer.json()).catch(() => null);
  if (desk?.state) document.dispatchEvent(new CustomEvent("desk", { detail: desk }));
  const shown = JSON.stringify(JSON.parse(document.getElementById("state").dataset.desk));
  if (desk?.state && shown !== JSON.stringify([desk.state, desk.open, desk.due, desk.overdue, desk.sent])) document.dispatchEvent(new Event("stale"));
}, 8000);

// A page that is drawn again must neither lose the refusal of Send, nor keep an old reading.
(() => {
  const form = () => document.getElementById("orders");
  let refusal;
  let pulse = document.body.dataset.pulse;
  const showRefusal = () => refusal.scrollIntoView({ block: "center" });

  document.addEventListener("input", () => (refusal = null));
  document.addEventListener("answered", () => {
    refusal = form().querySelector(".fault:not(.mild)");
    if (refusal) showRefusal();
  });
  document.addEventListener("redrawn", () => setTimeout(() => {
    const published = pulse !== document.body.dataset.pulse;
    pulse = document.body.dataset.pulse;
    if (refusal && !refusal.isConnected) document.getElementById("state").append(refusal);
    if (refusal) showRefusal();
    else if (published && "edited" in form().dataset) form().elements.sheet.dispatchEvent(new Event("input", { bubbles: true }));
  }));
})();
