// The sliders, and changes made elsewhere. A part marked data-live is drawn again, and then the
// document hears "redrawn".

const POLL_MS = 1500;
const FRAME_MS = 450;
const FRAMES_IN_A_CAMPAIGN = 60;
const SAVING_MS = 60_000;
const WHOLE = "[data-live]";
// The forms that only ask and can be mistyped, less those whose own page shows a refusal.
const ASKS = "form:not([method=post], [data-sends-at-once]):has(input:not([type=hidden]))";

const body = document.body;
const byId = (id) => document.getElementById(id);
let wanted = null;
let fetching = false;
let playing = null;

function say(trouble) {
  byId("trouble").textContent = trouble;
  byId("trouble").hidden = !trouble;
}

// A form that is being filled in stays, old head and all, so that it meets a conflict
// once. Only the day that it speaks of, and its parts marked data-renewed, follow the page.
// One for a turn that is over gives way to the new turn's.
function keepEditedForms(fresh) {
  for (const form of document.querySelectorAll("form[data-edited]")) {
    const theirs = fresh.getElementById(form.getAttribute("id"));
    if (!theirs || theirs.dataset.turn !== form.dataset.turn) continue;
    const renewed = ["at", "at_", "point", ...("stale" in form.dataset ? ["if_head", "shown_timeline"] : [])];
    const ofTheDay = renewed.map((name) => `[type=hidden][name=${name}]`).join();
    delete form.dataset.stale;
    for (const field of form.querySelectorAll(ofTheDay)) field.remove();
    form.append(...theirs.querySelectorAll(ofTheDay));
    for (const part of theirs.querySelectorAll("[data-renewed]")) byId(part.id).replaceWith(part);
    theirs.replaceWith(form);
  }
}

// What a control is known by after the page has been drawn again.
function likeness(control) {
  const name = control.getAttribute("name") ?? control.textContent;
  return control.getAttribute("id") ?? `${control.form?.getAttribute("id")} ${name} ${control.pathname}`;
}

function adopt(fresh, parts) {
  const focused = document.activeElement;
  const known = likeness(focused);
  if (parts === WHOLE) keepEditedForms(fresh);
  // A map that is wider than the screen stays where it was pushed to.
  const offsets = [...document.querySelectorAll(".scrolls")].map((pane) => pane.scrollLeft);
  for (const part of fresh.querySelectorAll(parts)) byId(part.id)?.replaceWith(part);
  document.querySelectorAll(".scrolls").forEach((pane, nth) => (pane.scrollLeft = offsets[nth] ?? 0));
  const twins = document.querySelectorAll(focused.localName);
  const successor = focused.isConnected ? focused : [...twins].find((each) => likeness(each) === known);
  successor?.focus({ preventScroll: true });

  document.dispatchEvent(new Event("redrawn"));
  body.dataset.address = fresh.body.dataset.address;
  history.replaceState(null, "", body.dataset.address);
  if (parts !== WHOLE) return;
  body.dataset.pulse = fresh.body.dataset.pulse;
  document.title = fresh.title;
  const [slider, theirs] = [byId("slider"), fresh.getElementById("slider")];
  slider.max = theirs.max;
  if (!wanted) slider.value = theirs.value;
  slider.setAttribute("aria-valuetext", theirs.getAttribute("aria-valuetext"));
}

// While one request is under way only the latest wish is kept, so dragging never builds a queue.
async function show(changes, parts) {
  wanted = { changes, parts };
  if (fetching) return;
  fetching = true;
  while (wanted) {
    const wish = wanted;
    wanted = null;
    const address = new URL(body.dataset.address, location.href);
    for (const [name, value] of Object.entries(wish.changes)) address.searchParams.set(name, value);
    try {
      const fresh = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
      const isView = fresh.getElementById("view");
      if (isView) adopt(fresh, wish.parts);
      say(isView ? "" : (fresh.querySelector("[role=alert]") ?? fresh.body).textContent);
    } catch {
      say(words.noAnswer);
    }
  }
  fetching = false;
}

function slide(slider) {
  const parts = slider.dataset.sets === "day" ? WHOLE : "[data-moves]";
  return show({ [slider.dataset.sets]: slider.value }, parts);
}

function stop() {
  playing?.setAttribute("aria-pressed", "false");
  if (playing) playing.textContent = words.play;
  playing = null;
}

function stride(slider) {
  return Number(slider.dataset.stride) || Math.ceil((slider.max - slider.min) / FRAMES_IN_A_CAMPAIGN);
}

async function play(button) {
  const slider = byId(button.dataset.plays);
  playing = button;
  button.textContent = words.pause;
  button.setAttribute("aria-pressed", "true");
  let next = slider.value === slider.max ? slider.min : Number(slider.value) + stride(slider);
  while (playing === button && slider.isConnected) {
    slider.value = next;
    await Promise.all([slide(slider), new Promise((done) => setTimeout(done, byId(`${slider.id}-pace`)?.value ?? FRAME_MS))]);
    if (slider.value === slider.max) break;
    next = Number(slider.value) + stride(slider);
  }
  if (playing === button) stop();
}

async function catchUp() {
  const answer = await fetch(`/api/pulse?${whereWeAre()}`);
  // A server that was started again has a new token, and says so.
  if ([403, 429].includes(answer.status)) return say(await answer.text());
  const { pulse, today, error } = await answer.json();
  // The page itself says why, in its own language.
  if (error) return show({}, WHOLE);
  if (fetching || (String(pulse) === body.dataset.pulse && byId("trouble").hidden)) return;
  // An undo or a rewind may have taken away the day that is shown.
  await show(Number(byId("slider").value) > today ? { day: today } : {}, WHOLE);
}

async function poll() {
  if (!document.hidden && !fetching && !document.querySelector("form[aria-busy]")) await catchUp().catch(() => say(words.noAnswer));
  setTimeout(poll, POLL_MS);
}

document.addEventListener("input", ({ target }) => {
  for (const box of target.form?.elements ?? []) box.setCustomValidity("");
  if (target.dataset.sets) {
    stop();
    slide(target);
  } else if (target.form && !("sendsItself" in target.form.dataset)) {
    target.form.dataset.edited = "";
  }
});

document.addEventListener("change", ({ target }) => {
  if (!target.form || !("sendsItself" in target.form.dataset)) return;
  target.form.querySelector(`[name="${target.dataset.forgets}"]`)?.remove();
  // The keyboard stays on the list that it has just changed.
  target.form.action = `${target.dataset.goes ?? target.form.action}#${target.id}`;
  if (target.form.matches(ASKS)) tryFirst(target.form);
  else target.form.submit();
});

// A file that has been fetched is kept, so that it need not be made again.
async function save(answer, disposition) {
  const [, encoded, plain] = disposition.match(/filename(?:\*=utf-8''(.*)|="(.*)")/);
  const href = URL.createObjectURL(await answer.blob());
  Object.assign(document.createElement("a"), { href, download: plain ?? decodeURIComponent(encoded) }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

// Whatever is mistyped is told of at its box, and the page stays.
async function tryFirst(form, button) {
  const address = new URL(form.action);
  address.search = new URLSearchParams(new FormData(form, button));
  const answer = await fetch(address).catch(() => null);
  const disposition = answer?.headers.get("content-disposition");
  if (disposition) return save(answer, disposition);
  if (!answer || answer.ok) return location.assign(address);
  const refusal = new DOMParser().parseFromString(await answer.text(), "text/html").querySelector("[role=alert]");
  const [boxes, cause] = [[...form.querySelectorAll("input:not([type=hidden])")], refusal?.textContent.trim() ?? words.noAnswer];
  const typedIn = boxes.filter((box) => box.value);
  const named = (quote) => typedIn.find((box) => cause.includes(quote + box.value + quote));
  (named('"') ?? named("") ?? typedIn[0] ?? boxes[0]).setCustomValidity(cause);
  form.reportValidity();
}

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || !event.target.matches(ASKS)) return;
  event.preventDefault();
  tryFirst(event.target, event.submitter);
});

document.addEventListener("click", ({ target }) => {
  if ("goesBack" in target.dataset) history.back();
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
  if (target.dataset.nudges) {
    const slider = byId(target.dataset.nudges);
    slider.stepUp(target.dataset.by);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (!target.dataset.plays) return;
  const again = playing === target;
  stop();
  if (!again) play(target);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.querySelector(".menu[open]")?.removeAttribute("open");
  if (event.key !== "/" || event.target.closest("input, textarea, select")) return;
  event.preventDefault();
  document.querySelector("#search [name=q]")?.focus();
});

// After Back, a browser puts the newer words into the older page's boxes.
addEventListener("pageshow", () => {
  setTimeout(() => document.querySelectorAll("form:not(.action, [data-edited])").forEach((form) => form.reset()));
});

// A player may live in another zone than the schedule.
function tellLocalTimes() {
  const style = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short" };
  for (const time of document.querySelectorAll("time")) time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang.replace(/^en$/, "en-GB"), style);
}
document.addEventListener("redrawn", tellLocalTimes);
tellLocalTimes();

// On a phone the tabs lie over the page's foot, in as many rows as large text needs.
const tabs = new ResizeObserver(() => document.documentElement.style.setProperty("--tabs", `${byId("menu").offsetHeight}px`));
function watchTabs() {
  tabs.disconnect();
  if (byId("menu")) tabs.observe(byId("menu"));
}
document.addEventListener("redrawn", watchTabs);
watchTabs();

// A form has met a conflict, and its page must show why.
document.addEventListener("stale", () => show({}, WHOLE));

byId(location.hash.slice(1))?.closest("details")?.setAttribute("open", "");

if (body.dataset.address) {
  // This also takes the token out of the address bar, where the whole table could read it.
  history.replaceState(null, "", body.dataset.address + location.hash);
  setTimeout(poll, POLL_MS);
}
