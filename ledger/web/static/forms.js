// Sends every form that writes. The page stays until the write is done, so a refusal loses nothing.

// What the scripts say, in the page's language.
const words = document.getElementById("words").dataset;

// The campaign and the timeline of this page, as a query.
const whereWeAre = () => new URLSearchParams([...new URLSearchParams(location.search)].filter(([name]) => ["campaign", "timeline"].includes(name)));

(() => {
  const DOUBLE_CLICK_MS = 600;
  const PREVIEW_MS = 350;
  const PROGRESS_MS = 400;
  const root = document.documentElement;
  const previews = new WeakMap();
  let sending = false;

  // A double click's second half may land on the next page, so this runs before that is drawn.
  const unsettled = Number(sessionStorage.clicked ?? 0) + DOUBLE_CLICK_MS - Date.now();
  const settle = () => root.classList.remove("settling");
  if (unsettled > 0) {
    root.classList.add("settling");
    setTimeout(settle, Math.min(unsettled, DOUBLE_CLICK_MS));
  }

  const answerOf = (form) => form.querySelector(":scope > .answer");

  function clear(form) {
    for (const fault of form.querySelectorAll("[data-field] > .fault")) fault.remove();
    for (const box of form.querySelectorAll("[aria-invalid]")) box.ariaInvalid = null;
    answerOf(form).replaceChildren();
  }

  // `answer.html` comes from our own templates, which escape what users typed.
  function show(form, answer, mild) {
    clear(form);
    if (answer.part) {
      const parts = Object.assign(document.createElement("template"), { innerHTML: answer.part }).content.children;
      const { id, selectionStart, selectionEnd } = document.activeElement;
      const unfolded = [...form.querySelectorAll("details[id][open]")].map((each) => each.id);
      for (const part of [...parts]) document.getElementById(part.id).replaceWith(part);
      for (const each of unfolded) document.getElementById(each)?.setAttribute("open", "");
      const focused = id && document.getElementById(id);
      if (focused) focused.focus({ preventScroll: true });
      if (focused && Number.isInteger(selectionStart)) focused.setSelectionRange(selectionStart, selectionEnd);
    }
    const names = answer.field ? [answer.field, `${answer.field}_`, answer.field.replace(/_$/, "")] : [];
    const field = [...form.querySelectorAll("[data-field]")].find((each) => names.includes(each.dataset.field));
    const place = field ?? answerOf(form);
    field?.closest("details")?.setAttribute("open", "");
    place.insertAdjacentHTML("beforeend", answer.html ?? "");
    if (mild) place.querySelector(".fault")?.classList.add("mild");
    const boxes = [...(field?.querySelectorAll("input, select:not(.sign), textarea") ?? [])];
    const culprit = boxes.find((box) => box.value && answer.error.includes(box.value)) ?? boxes[0];
    if (culprit && !mild) {
      culprit.ariaInvalid = "true";
      culprit.focus();
    }
    if (!mild) place.lastElementChild?.scrollIntoView({ block: "nearest" });
    form.dispatchEvent(new Event("answered", { bubbles: true }));
  }

  function fault(error) {
    const [box, line] = [document.createElement("div"), document.createElement("p")];
    line.textContent = error;
    Object.assign(box, { className: "fault", role: "alert" }).append(line);
    return { error, html: box.outerHTML };
  }

  async function post(address, body) {
    try {
      const reply = await fetch(address, { method: "POST", body, headers: { Accept: "application/json" } });
      if (!reply.headers.get("content-type")?.includes("json")) return fault(await reply.text());
      const answer = await reply.json();
      return { ...(answer.error && fault(answer.error)), ...answer, stale: reply.status === 409 };
    } catch {
      return fault(words.inDoubt);
    }
  }

  async function watch(form) {
    const key = form.querySelector("[name=key]")?.value;
    while (key && form.ariaBusy) {
      await new Promise((done) => setTimeout(done, PROGRESS_MS));
      if (!form.ariaBusy || root.dataset.player) return;
      const work = await fetch(`/progress?key=${key}&language=${root.lang}&${whereWeAre()}`).then((reply) => reply.json()).catch(() => null);
      if (!Array.isArray(work) || !form.ariaBusy) continue;
      const [task, value, max] = work;
      const bar = Object.assign(document.createElement("progress"), { max, value, ariaLabel: task });
      answerOf(form).replaceChildren(bar, `${task}: ${Math.min(100, Math.floor((100 * value) / max))}%`);
    }
  }

  async function send(form, button) {
    const body = new FormData(form, button);
    previews.delete(form);
    sending = true;
    form.ariaBusy = "true";
    watch(form);
    const answer = await post(button?.getAttribute("formaction") ?? form.getAttribute("action"), body);
    if (answer.goto) {
      form.dispatchEvent(new Event("sent", { bubbles: true }));
      return location.assign(answer.goto);
    }
    sending = false;
    form.ariaBusy = null;
    form.dataset.edited = "";
    show(form, answer, false);
    if (!answer.stale) return;
    form.dataset.stale = "";
    document.dispatchEvent(new Event("stale"));
  }

  // Only the preview of the latest edit is shown, and an older one goes as soon as it is untrue.
  function preview(form) {
    const turn = {};
    previews.set(form, turn);
    clear(form);
    setTimeout(async () => {
      if (previews.get(form) !== turn || !form.checkValidity()) return;
      const body = new FormData(form);
      body.set("dry_run", "yes");
      const answer = await post(form.dataset.checks ?? form.getAttribute("action"), body);
      if (previews.get(form) === turn) show(form, answer, true);
    }, PREVIEW_MS);
  }

  async function offer(box) {
    const typed = box.value;
    const names = await (await fetch(`${box.dataset.picks}&${new URLSearchParams({ text: typed })}`)).json();
    if (box.value !== typed) return;
    // A browser hides an option that differs by an accent, unless its label has the typed text.
    const label = (name) => (name.toLowerCase().includes(typed.toLowerCase()) ? "" : typed);
    box.list.replaceChildren(...names.map((name) => new Option(label(name), name)));
  }

  function edited(form) {
    if (form?.matches("[data-previews]")) preview(form);
    // What was previewed is no longer what would be done.
    else if (form?.matches(".action") && !form.ariaBusy) answerOf(form).querySelector(".preview")?.remove();
  }

  function changeRows(button) {
    const [form, rows] = [button.form, button.closest(".field").querySelector(".rows")];
    const adds = "addsRow" in button.dataset;
    if (adds || rows.children.length === 1) {
      const row = rows.lastElementChild.cloneNode(true);
      for (const box of row.querySelectorAll("input, select")) Object.assign(box, { value: "", ariaInvalid: null });
      rows.append(row);
    }
    if (!adds) button.closest(".row").remove();
    rows.lastElementChild.firstElementChild.focus();
    form.dataset.edited = "";
    if (!adds) edited(form);
  }

  function selectLine(box, number) {
    const lines = box.value.split("\n");
    const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
    box.focus();
    box.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
    box.scrollTop = (box.scrollHeight * number) / lines.length - box.clientHeight / 2;
  }

  // A tick box whose answer may be left unsaid keeps it in a hidden box, and shows a dash meanwhile.
  const keeperOf = (tick) => tick.closest(".field").querySelector("[type=hidden]");

  function showUnsaid() {
    for (const tick of document.querySelectorAll('[data-otherwise=""]')) tick.indeterminate = !keeperOf(tick).value;
  }

  function answerWith(tick) {
    const keeper = keeperOf(tick);
    const comesRound = keeper.value === "no" && !tick.dataset.otherwise;
    keeper.value = comesRound ? "" : tick.checked ? "yes" : "no";
    tick.checked = keeper.value === "yes";
    showUnsaid();
    edited(tick.form);
  }

  // The newer clipboard interface is missing on a tablet that comes in by plain HTTP.
  function copy(button) {
    document.getElementById(button.dataset.copies).select();
    button.textContent = document.execCommand("copy") ? words.copied : words.selected;
  }

  document.addEventListener("submit", (event) => {
    if (!event.target.matches(".action")) return;
    event.preventDefault();
    if (!sending) send(event.target, event.submitter);
  });

  document.addEventListener("click", ({ target }) => {
    const control = target.closest("a, button");
    if (control?.matches("a, .action button:not([type=button])")) sessionStorage.clicked = Date.now();
    if (control?.matches("[data-adds-row], [data-removes-row]")) changeRows(control);
    if (control?.dataset.copies) copy(control);
    if (control?.dataset.line) selectLine(document.getElementById(control.dataset.of), Number(control.dataset.line));
  });

  // A link in a message knows nothing of the page that shows it. It may be opened in a new tab too.
  for (const approach of ["pointerdown", "focusin", "click"]) {
    document.addEventListener(approach, ({ target }) => {
      if (target.matches?.("[data-stays]")) target.search = whereWeAre();
    });
  }

  document.addEventListener("input", ({ target }) => {
    settle();
    if (target.dataset.names) target.form.querySelector(target.dataset.names).name = target.value;
    if (target.dataset.picks) offer(target);
    if ("otherwise" in target.dataset) answerWith(target);
    if (target.dataset.figure === "plain" && /^\s*\+/.test(target.value)) {
      target.previousElementSibling.value = "+=";
      target.value = target.value.replace(/^\s*\+=?/, "");
    }
    if (target.name) edited(target.form);
  });

  document.addEventListener("focusin", ({ target }) => target.dataset?.picks && offer(target));

  for (const change of ["redrawn", "answered"]) document.addEventListener(change, showUnsaid);

  // A browser cannot point at a bad value that is folded away.
  document.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);

  addEventListener("pageshow", () => {
    showUnsaid();
    sending = false;
    for (const form of document.querySelectorAll(".action")) form.ariaBusy = null;
    for (const list of document.querySelectorAll("[data-names]")) list.form.querySelector(list.dataset.names).name = list.value;
    document.querySelectorAll("[data-previews=at-once]").forEach(preview);
  });
})();
