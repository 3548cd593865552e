// An order sheet's editor: adding a line from the orders that are open, and keeping
// in the browser what has not been sent.
(() => {
  const form = () => document.querySelector("form[data-keeps]");
  const typed = () => [...form().querySelectorAll(".editor")].map((each) => [each.querySelector("textarea").value, each.querySelector("[name^=faction]")?.value ?? ""]);

  // `basis` says what the page held when the typing began.
  function keep() {
    if (form() && "edited" in form().dataset) localStorage[form().dataset.keeps] = JSON.stringify({ basis: form().dataset.basis, sheets: typed() });
  }

  // What was typed over another turn's sheet, or one that has changed since, is only offered.
  function offer(text) {
    const aside = document.getElementById("typed");
    if ([...document.querySelectorAll("#state pre")].some((each) => each.textContent.trim() === text.trim())) return;
    aside.querySelector("pre").textContent = text;
    aside.hidden = false;
  }

  function restore() {
    const [[text, whose]] = typed();
    const { basis, sheets = [] } = JSON.parse(localStorage[form().dataset.keeps] ?? "{}");
    const kept = sheets.filter(([its, faction]) => its.trim() && its !== text && !(whose && faction === whose));
    if (!kept.length) return;
    if (basis !== form().dataset.basis) return offer(kept[0][0]);
    form().dataset.edited = "";
    const another = form().elements.another;
    if (!another) return (document.getElementById("sheet-1").value = kept[0][0]);
    const hidden = (name, value) => Object.assign(document.createElement("input"), { type: "hidden", name, value });
    kept.forEach(([its, faction], nth) => document.getElementById("editors").append(hidden("sheet", its), hidden(`faction-${nth + 2}`, faction)));
    // After the page's first preview has begun, which this then replaces.
    addEventListener("pageshow", () => setTimeout(() => form().requestSubmit(another)), { once: true });
  }

  for (const kind of ["input", "answered"]) document.addEventListener(kind, keep);
  document.addEventListener("sent", ({ target }) => delete localStorage[target.dataset.keeps]);
  if (form()) restore();
  document.addEventListener("redrawn", () => form()?.dataset.basis && !("edited" in form().dataset) && restore());

  // Nothing but notes and a heading, in English or in the page's language.
  function isBlank(text) {
    const own = form().querySelector(".reading").dataset.headerWords.match(/\S+/g) ?? [];
    const openings = ["#", "faction:", "turn:", ...own];
    return text.split("\n").map((line) => line.trim().toLowerCase()).every((line) => !line || openings.some((each) => line.startsWith(each)));
  }

  // What to ask before a form is sent, if anything.
  function doubtsAbout({ target, submitter }) {
    if (target.id === "resolve") {
      const waiting = form() && typed().some(([text]) => text.trim());
      return [waiting && form().dataset.asks, document.getElementById("unanswered")?.dataset.asks];
    }
    return [target === form() && submitter?.value === "sent" && isBlank(typed()[0][0]) && form().dataset.asks];
  }

  document.addEventListener("submit", (event) => {
    if (doubtsAbout(event).filter(Boolean).every((question) => confirm(question))) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });

  function addLine(box, offer) {
    const blanks = [...offer.querySelectorAll("[data-before]")];
    const lacking = blanks.find((blank) => !blank.value && !("optional" in blank.dataset));
    if (lacking) return lacking.focus();
    const filled = blanks.filter((blank) => blank.value).map(({ value, dataset }) => dataset.before + value + dataset.after);
    box.value = `${box.value.trimEnd()}\n${offer.dataset.start}${filled.join(offer.dataset.between)}\n`.trimStart();
    box.scrollTop = box.scrollHeight;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Whatever numbers the line or marks it up stays before the prefix.
  function prefixLine({ in: sheet, row, unread }, prefix) {
    const box = document.getElementById(sheet);
    const rows = box.value.split("\n");
    const at = Math.max(0, rows[row - 1].indexOf(unread));
    rows[row - 1] = rows[row - 1].slice(0, at) + prefix + rows[row - 1].slice(at);
    box.value = rows.join("\n");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("click", ({ target }) => {
    const { addsLine, prefix } = target.dataset;
    if ("reuses" in target.dataset) {
      const box = Object.assign(document.getElementById("sheet-1"), { value: target.closest("details").querySelector("pre").textContent });
      box.dispatchEvent(new Event("input", { bubbles: true }));
      box.focus();
    }
    if (prefix) {
      prefixLine(target.parentElement.dataset, prefix);
      target.parentElement.remove();
    }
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
