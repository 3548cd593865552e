// An order sheet's editor: going to a line, and adding one from the orders that are open.
(() => {
  function selectLine(box, number) {
    const lines = box.value.split("\n");
    const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
    box.focus();
    box.setSelectionRange(start, start + lines[number - 1].length);
  }

  function addLine(box, offer) {
    const blanks = [...offer.querySelectorAll("[data-before]")];
    const lacking = blanks.find((blank) => !blank.value && !("optional" in blank.dataset));
    if (lacking) return lacking.focus();
    const filled = blanks.filter((blank) => blank.value).map(({ value, dataset }) => dataset.before + value + dataset.after);
    box.value = `${box.value.trimEnd()}\n${offer.dataset.start}${filled.join(offer.dataset.between)}\n`.trimStart();
    box.scrollTop = box.scrollHeight;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("click", ({ target }) => {
    const { line, of, addsLine } = target.dataset;
    if (line) selectLine(document.getElementById(of), Number(line));
    if (addsLine) addLine(document.getElementById(addsLine), target.closest(".offer"));
  });

  // Enter in an offer's box would otherwise send the sheet.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".offer input")) return;
    event.preventDefault();
    event.target.closest(".offer").querySelector("button").click();
  });

  for (const kind of ["dragover", "drop"]) {
    document.addEventListener(kind, (event) => {
      const box = document.querySelector("#editors [type=file]");
      if (!box || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      if (kind !== "drop") return;
      box.files = event.dataTransfer.files;
      box.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }
})();
