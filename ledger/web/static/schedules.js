// What only the browser knows of a new schedule, and the fold that hides its other choices.
(() => {
  function fillInTheZone() {
    const zone = document.querySelector("#add [name=timezone]");
    if (zone) zone.defaultValue = Intl.DateTimeFormat().resolvedOptions().timeZone;
  }
  fillInTheZone();
  document.addEventListener("redrawn", fillInTheZone);

  // Upkeep has no late players. This runs before the preview is asked for.
  document.addEventListener("input", ({ target }) => {
    if (target.matches("#add [name=moves]")) target.form.elements.wait.value = target.value === "years" ? "2d" : "";
  });

  document.addEventListener("answered", ({ target }) => target.querySelector("details .fault")?.closest("details").setAttribute("open", ""));
})();
