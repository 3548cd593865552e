// The map: pan, zoom, placing a region, and writing a march. It keeps its place when it is redrawn.
(() => {
  const DRAG_PX = 6;
  const MOST_ZOOM = 25;
  // Below this width of a region, its name cannot be read, and the realms' names stand in.
  const READABLE_PX = 52;
  const TAPPABLE_PX = 100;
  const byId = (id) => document.getElementById(id);
  const svg = () => document.querySelector("#atlas svg");
  const pointers = new Map();
  let whole, view, dragged, placed, march, lastMarches;

  function apply() {
    const [x, y, zoom] = view;
    const [width, height] = [whole[2] / zoom, whole[3] / zoom];
    svg().setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    const far = svg().getScreenCTM().a * svg().dataset.step < READABLE_PX;
    svg().classList.toggle("far", far && Boolean(svg().querySelector(".realms text")));
    sessionStorage.atlas = JSON.stringify([view, Boolean(byId("placing")?.checked)]);
  }

  function look(x, y, zoom) {
    const within = (low, value, high) => Math.min(high, Math.max(low, value));
    view = [within(whole[0], x, whole[0] + whole[2]), within(whole[1], y, whole[1] + whole[3]), within(1, zoom, MOST_ZOOM)];
    apply();
  }

  const onMap = ({ clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(svg().getScreenCTM().inverse());

  function zoomBy(factor, around) {
    if (!factor) return look(whole[0] + whole[2] / 2, whole[1] + whole[3] / 2, 1);
    const { x, y } = around ?? { x: view[0], y: view[1] };
    const ratio = view[2] / Math.min(MOST_ZOOM, Math.max(1, view[2] * factor));
    look(x + (view[0] - x) * ratio, y + (view[1] - y) * ratio, view[2] * factor);
  }

  function drawPlans() {
    const ways = [...document.querySelectorAll("[data-marches]")].flatMap((each) => JSON.parse(each.dataset.marches));
    const lines = ways.map((way) => {
      const line = document.createElementNS(svg().namespaceURI, "polyline");
      const spots = way.map((region) => byId(`at${region}`)?.dataset).filter(Boolean);
      line.setAttribute("points", spots.map(({ x, y }) => `${x},${y}`).join(" "));
      line.setAttribute("marker-end", "url(#to-plan)");
      return line;
    });
    byId("plans")?.replaceChildren(...lines);
  }

  // On a phone the whole map is too small to tap an army on.
  function lookAtOwnArmies() {
    zoomBy(0);
    const spots = [...svg().querySelectorAll("[data-army]")].map((army) => byId(`at${army.dataset.in}`).dataset);
    const zoom = TAPPABLE_PX / (svg().getScreenCTM().a * svg().dataset.step);
    if (spots.length && zoom > 1) look(Number(spots[0].x), Number(spots[0].y), zoom);
  }

  function arrive() {
    if (!svg() || svg().dataset.arrived) return;
    svg().dataset.arrived = "yes";
    if (!march?.box.isConnected) march = null;
    else byId("step-back").hidden = march.way.length < 2;
    whole = svg().getAttribute("viewBox").split(" ").map(Number);
    const [kept, placing] = JSON.parse(sessionStorage.atlas ?? "[]");
    if (byId("placing")) byId("placing").checked = placing;
    if (kept?.[2] > 1) look(...kept);
    else if (document.querySelector(".who") && svg().closest(".writes")) lookAtOwnArmies();
    else zoomBy(0);
    // Arrows grow only when they are new, or Play would never let them finish.
    const marches = [...svg().querySelectorAll(".march path")].map((each) => each.getAttribute("d")).join();
    svg().classList.toggle("fresh", marches !== lastMarches);
    lastMarches = marches;
    drawPlans();
  }

  function editorFor(faction) {
    const editors = [...document.querySelectorAll(".editor")];
    const own = editors.find((each) => each.querySelector(".reading").dataset.faction === faction);
    const editor = own ?? editors.find((each) => !each.querySelector("textarea").value.trim());
    const whose = editor?.querySelector("[name^=faction]");
    if (whose && !own) whose.value = faction;
    return editor?.querySelector("textarea");
  }

  function beginMarch({ name, faction, in: region }) {
    const box = editorFor(faction);
    march = box && { name, box, way: [region] };
    byId("step-back").hidden = true;
    byId("marching").textContent = box ? `${name}: click its goal, after any regions to go by.` : `Press “Another sheet” to write for ${faction}.`;
  }

  // The army's march stands where its first one stood, and any others go.
  function writeMarch() {
    const read = [...march.box.closest(".editor").querySelectorAll("[data-march-of]")].filter((each) => each.dataset.marchOf === march.name);
    const isItsMarch = (row) => row.startsWith(`move ${march.name}:`) || read.some((each) => each.dataset.written === row);
    const rows = march.box.value.trimEnd().split("\n");
    const steps = march.way.slice(1).map((each) => byId(`at${each}`).dataset.name);
    const line = steps.length ? [`move ${march.name}: ${steps.join(" > ")}`] : [];
    const place = rows.some(isItsMarch) ? rows.findIndex(isItsMarch) : rows.length;
    const written = rows.filter((row) => !isItsMarch(row));
    written.splice(place, 0, ...line);
    march.box.value = `${written.join("\n")}\n`.trimStart();
    byId("marching").textContent = line[0] ?? `${march.name}: click its goal, after any regions to go by.`;
    byId("step-back").hidden = !steps.length;
    march.box.scrollTop = march.box.scrollHeight;
    march.box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function stepBack() {
    march.way.pop();
    writeMarch();
  }

  function marchOn(region) {
    if (region === march.way.at(-1)) return;
    march.way.push(region);
    writeMarch();
  }

  document.addEventListener("pointerdown", (event) => {
    if (!event.target.closest("#atlas svg") || event.button) return;
    pointers.set(event.pointerId, event);
    dragged = false;
    placed = byId("placing")?.checked && event.target.closest("[data-region]")?.dataset.region;
  });

  document.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!before || (!dragged && apart(before, event) < DRAG_PX)) return;
    dragged = true;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((each) => each !== event);
    const [from, to] = [onMap(before), onMap(event)];
    if (other) zoomBy(apart(event, other) / (apart(before, other) || 1) || 1, onMap(other));
    else if (placed) byId(`at${placed}`).transform.baseVal[0].setTranslate(to.x, to.y);
    else look(view[0] + from.x - to.x, view[1] + from.y - to.y, view[2]);
  });

  for (const kind of ["pointerup", "pointercancel"]) {
    document.addEventListener(kind, (event) => {
      if (!pointers.delete(event.pointerId) || !(placed && dragged && kind === "pointerup")) return;
      const [form, { x, y }] = [byId("place"), onMap(event)];
      form.elements.region.value = byId(`at${placed}`).dataset.name;
      form.elements.at_.value = `${Math.round(x)},${Math.round(y)}`;
      form.requestSubmit();
    });
  }

  document.addEventListener("click", (event) => {
    const { target } = event;
    if (target.dataset.zooms) zoomBy(Number(target.dataset.zooms));
    if (target.id === "placing") apply();
    if (target.id === "step-back") stepBack();
    if (!target.closest("#atlas svg")) return;
    const [army, region] = [target.closest("[data-army]"), target.closest("[data-region]")];
    const writes = target.closest(".writes");
    if (dragged || writes) event.preventDefault();
    if (writes && !dragged) {
      if (army) beginMarch(army.dataset);
      else if (march && region) marchOn(region.dataset.region);
    }
    dragged = false;
  });

  document.addEventListener("dragstart", (event) => event.target.closest?.("#atlas") && event.preventDefault());

  document.addEventListener("wheel", (event) => {
    if (!event.target.closest("#atlas svg")) return;
    event.preventDefault();
    zoomBy(Math.exp(-event.deltaY / (event.deltaMode ? 15 : 400)), onMap(event));
  }, { passive: false });

  document.addEventListener("keydown", (event) => {
    if (event.target.id !== "atlas") return;
    const [across, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
    const stride = whole[2] / view[2] / 8;
    if (across !== undefined) look(view[0] + across * stride, view[1] + down * stride, view[2]);
    else if ("+=-".includes(event.key)) zoomBy(event.key === "-" ? 0.625 : 1.6);
    else return;
    event.preventDefault();
  });

  document.addEventListener("redrawn", arrive);
  document.addEventListener("answered", () => svg() && drawPlans());
  addEventListener("resize", () => svg() && apply());
  arrive();
})();
