// Answering an offer writes its line into the sheet, in place of any earlier answer.
(() => {
  const box = () => document.getElementById("sheet-1");
  const lines = () => box().value.trimEnd().split("\n");

  function showAnswers() {
    for (const button of document.querySelectorAll("[data-answers]")) {
      button.ariaPressed = lines().includes(button.closest("[data-accept]").dataset[button.dataset.answers]);
      button.classList.toggle("main", button.ariaPressed === "true");
    }
  }

  document.addEventListener("click", ({ target }) => {
    if (!target.dataset.answers) return;
    const offer = target.closest("[data-accept]").dataset;
    const answers = [offer.decline, offer.bare, offer.standardDecline, offer.standardBare];
    const isAnAnswer = (line) => answers.some((each) => `${line},`.startsWith(`${each},`));
    box().value = `${[...lines().filter((line) => !isAnAnswer(line)), offer[target.dataset.answers]].join("\n")}\n`.trimStart();
    box().dispatchEvent(new Event("input", { bubbles: true }));
  });

  for (const kind of ["input", "redrawn"]) document.addEventListener(kind, showAnswers);
  showAnswers();

  document.addEventListener("desk", ({ detail: desk }) => {
    const shown = JSON.stringify(JSON.parse(document.getElementById("offers").dataset.shown));
    if (shown !== JSON.stringify(desk.offers.map((offer) => offer.accept))) document.dispatchEvent(new Event("stale"));
  });
})();
