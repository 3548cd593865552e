// The map: pan, zoom, placing a region, and writing a march. It keeps its place when it is redrawn.
(() => {
  const DRAG_PX = 6;
  // The width of a usual region when the map opens on it, and at the nearest.
  const TAPPABLE_PX = 110;
  const NEAREST_PX = 600;
  const LEAST_FILLED = 0.5;
  const byId = (id) => document.getElementById(id);
  const svg = () => document.querySelector("#atlas svg");
  const pointers = new Map();
  let whole, view, dragged, placed, march, lastMarches;

  const within = (low, value, high) => Math.min(high, Math.max(low, value));
  const keptAs = () => `atlas ${document.title} ${byId("atlas").dataset.reader}`;
  // The zoom at which so many of the map's units fill the box, across and down.
  const zoomFor = (width, height) => fit(width, height) / fit(whole[2], whole[3]);
  const fit = (width, height) => Math.min(svg().clientWidth / width, svg().clientHeight / height);
  const zoomAt = (regionPx) => regionPx / svg().dataset.step / fit(whole[2], whole[3]);
  const mostZoom = () => Math.max(10, zoomAt(NEAREST_PX));

  function apply() {
    const [x, y, zoom] = view;
    const [width, height] = [whole[2] / zoom, whole[3] / zoom];
    svg().setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    svg().dispatchEvent(new Event("looked", { bubbles: true }));
    sessionStorage[keptAs()] = JSON.stringify([view, Boolean(byId("placing")?.checked)]);
  }

  function look(x, y, zoom) {
    view = [within(whole[0], x, whole[0] + whole[2]), within(whole[1], y, whole[1] + whole[3]), within(1, zoom, mostZoom())];
    apply();
  }

  const onMap = ({ clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(svg().getScreenCTM().inverse());

  function zoomBy(factor, around) {
    if (!factor) return look(whole[0] + whole[2] / 2, whole[1] + whole[3] / 2, 1);
    const { x, y } = around ?? { x: view[0], y: view[1] };
    const ratio = view[2] / Math.min(mostZoom(), Math.max(1, view[2] * factor));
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

  function outline(regions) {
    byId("shown").replaceChildren(...regions.map((region) => {
      const edge = document.createElementNS(svg().namespaceURI, "use");
      edge.setAttribute("href", `#r${region}`);
      return edge;
    }));
  }

  function lookAt(regions) {
    const { step } = svg().dataset;
    const spots = regions.map((region) => byId(`at${region}`).dataset);
    const [[x, width], [y, height]] = ["x", "y"].map((axis) => {
      const [low, high] = [Math.min, Math.max].map((end) => end(...spots.map((spot) => spot[axis])));
      return [(low + high) / 2, high - low + 1.5 * step];
    });
    const zoom = Math.max(1, Math.min(zoomFor(width, height), zoomAt(TAPPABLE_PX)));
    // A realm at the map's edge is not given half a box of nothing beyond it.
    const [inX, inY] = [[x, svg().clientWidth], [y, svg().clientHeight]].map(([middle, box], axis) => {
      const centre = whole[axis] + whole[axis + 2] / 2;
      const play = Math.max(0, whole[axis + 2] - box / fit(whole[2], whole[3]) / zoom + step / 2) / 2;
      return within(centre - play, middle, centre + play);
    });
    look(...(regions.length > 1 ? [inX, inY] : [x, y]), zoom);
  }

  // A march is written by tapping single armies, for which a whole realm may be too large.
  function lookAtHome(regions) {
    lookAt(regions);
    const army = svg().closest(".writes") && svg().querySelector("[data-army]");
    if (army && svg().classList.contains("far")) lookAt([army.dataset.in]);
  }

  // A wide map would be a strip across a phone.
  function lookAtAll() {
    const filling = zoomFor(0, whole[3]);
    look(whole[0] + whole[2] / 2, whole[1] + whole[3] / 2, filling * LEAST_FILLED > 1 ? filling : 1);
  }

  function lookCloser(thing) {
    const { left, top, width, height } = thing.getBoundingClientRect();
    const { x, y } = byId(`at${thing.closest(".piece")?.dataset.in}`)?.dataset ?? onMap({ clientX: left + width / 2, clientY: top + height / 2 });
    look(Number(x), Number(y), Math.max(view[2] * 1.6, zoomAt(TAPPABLE_PX)));
  }

  function arrive() {
    if (!svg() || svg().dataset.arrived) return;
    svg().dataset.arrived = "yes";
    if (!march?.box.isConnected) march = null;
    else byId("step-back").hidden = march.way.length < 2;
    whole = svg().getAttribute("viewBox").split(" ").map(Number);
    const [kept, placing] = JSON.parse(sessionStorage[keptAs()] ?? "[]");
    const [shown, home] = [byId("atlas").dataset.shown, byId("atlas").dataset.home].map((ids) => JSON.parse(ids));
    if (byId("placing")) byId("placing").checked = placing;
    outline(shown);
    if (view?.[2] === 1) zoomBy(0);
    else if (view) look(...view);
    else if (shown.length) lookAt(shown);
    else if (kept?.[2] > 1) look(...kept);
    else if (home.length) lookAtHome(home);
    else lookAtAll();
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

  // The page carries the words.
  const hint = (which, name) => byId("marching").dataset[which].replace("{name}", () => name);

  function beginMarch({ name, faction, in: region }) {
    const box = editorFor(faction);
    march = box && { name, box, way: [region] };
    byId("step-back").hidden = true;
    byId("marching").textContent = box ? hint("asks", name) : hint("lacks", faction);
  }

  // The army's march stands where its first one stood, and any others go.
  function writeMarch() {
    const read = [...march.box.closest(".editor").querySelectorAll("[data-march-of]")].filter((each) => each.dataset.marchOf === march.name);
    const word = march.box.closest(".editor").querySelector(".reading").dataset.marchWord || "move";
    const isItsMarch = (row) => [word, "move"].some((each) => row.startsWith(`${each} ${march.name}:`)) || read.some((each) => each.dataset.written === row);
    const rows = march.box.value.trimEnd().split("\n");
    const steps = march.way.slice(1).map((each) => byId(`at${each}`).dataset.name);
    const line = steps.length ? [`${word} ${march.name}: ${steps.join(" > ")}`] : [];
    const place = rows.some(isItsMarch) ? rows.findIndex(isItsMarch) : rows.length;
    const written = rows.filter((row) => !isItsMarch(row));
    written.splice(place, 0, ...line);
    march.box.value = `${written.join("\n")}\n`.trimStart();
    byId("marching").textContent = line[0] ?? hint("asks", march.name);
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
    if (!dragged && target.closest(".group, .realms")) {
      event.preventDefault();
      return lookCloser(target);
    }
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
