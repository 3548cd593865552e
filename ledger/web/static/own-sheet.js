// The pulse tells a player only of publications, and their sheet's state changes without one.
setInterval(async () => {
  if (document.hidden || !document.getElementById("trouble").hidden) return;
  const desk = await fetch("/api/orders").then((answer) => answer.json()).catch(() => null);
  if (desk?.state) document.dispatchEvent(new CustomEvent("desk", { detail: desk }));
  const shown = JSON.stringify(JSON.parse(document.getElementById("state").dataset.desk));
  if (desk?.state && shown !== JSON.stringify([desk.state, desk.open, desk.due, desk.overdue, desk.sent])) document.dispatchEvent(new Event("stale"));
}, 8000);
