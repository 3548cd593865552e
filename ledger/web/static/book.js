// The house book's editor: numbers and marks beside its lines, and a word before it is left unsaved.
(() => {
  const box = () => document.getElementById("book-box");
  const gutter = () => box().previousElementSibling;
  let saved = box()?.value;

  function follow() {
    gutter().style.top = `${-box().scrollTop}px`;
  }

  function draw() {
    if (!box()) return;
    const marks = [...document.querySelectorAll("#book-reading [data-line]")].map(({ dataset }) => {
      const mark = document.createElement("i");
      mark.style.top = `${(dataset.line - 1) * parseFloat(getComputedStyle(box()).lineHeight)}px`;
      return mark;
    });
    gutter().replaceChildren(box().value.split("\n").map((_, nth) => nth + 1).join("\n"), ...marks);
    follow();
  }

  function showWhatWasAdded() {
    const part = document.querySelector("#book-text[data-added]");
    if (!part) return;
    delete part.dataset.added;
    box().scrollTop = box().scrollHeight;
    part.scrollIntoView({ block: "nearest" });
  }

  document.addEventListener("answered", showWhatWasAdded);
  // A file that was refused would otherwise be sent again with every check.
  document.addEventListener("answered", ({ target }) => target === box()?.form && (target.elements["book.file"].value = ""));
  for (const kind of ["input", "answered", "redrawn"]) document.addEventListener(kind, draw);
  document.addEventListener("scroll", ({ target }) => target === box() && follow(), { capture: true });
  draw();

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("#book-additions input")) return;
    event.preventDefault();
    event.target.closest("details").querySelector("[name=add]").click();
  });

  document.addEventListener("sent", ({ target }) => target === box()?.form && (saved = box().value));
  addEventListener("beforeunload", (event) => {
    if (box() && "edited" in box().form.dataset && box().value !== saved) event.preventDefault();
  });
})();
