// What the map shows at each zoom. Names and pieces keep their size on the screen, so where there is
// no room a name waits for a closer look, and a faction's counters become one. Lengths are in pixels.
(() => {
  // Of the drawing's own sizes, which makes its smallest text 12 px.
  const ENLARGED = 1.27;
  // Below this width of a usual region, realms are named and neighbouring armies are grouped.
  const NEAR = 56;
  const GROUPED_WITHIN = 64;
  const REALM_TEXT = [14, 30];
  const COUNTER = { width: 47, height: 26, x: 0, y: 22 };
  const SWORDS = { width: 26, height: 26, x: 30, y: -30 };
  const CITY_HEIGHT = 18;
  // How a name may make way for a counter or another name.
  const NUDGES = [[0, 0], [0, -8], [0, 8], [-12, 0], [12, 0], [0, -16], [0, 16], [-16, -12], [16, -12], [-16, 12], [16, 12]];
  const CELL = 64;
  // The places that a piece tries, in its own widths and heights, the nearest first.
  const STEPS = [...Array(17 * 17).keys()].map((nth) => [((nth % 17) - 8) / 2, Math.floor(nth / 17) - 8]).sort((a, b) => cost(a) - cost(b));
  let drawn;

  // Upwards is the region's name.
  function cost([across, down]) {
    return Math.hypot(across * 1.5, down < 0 ? down * 1.9 : down);
  }

  // The boxes that are taken, filed by a grid so that thousands stay quick.
  class Room {
    cells = new Map();

    *keys({ x, y, width, height }) {
      for (let across = Math.floor((x - width / 2) / CELL); across * CELL <= x + width / 2; across++) {
        for (let down = Math.floor((y - height / 2) / CELL); down * CELL <= y + height / 2; down++) yield `${across} ${down}`;
      }
    }

    isFree(box) {
      const meets = (other) => Math.abs(box.x - other.x) * 2 < box.width + other.width - 0.1 && Math.abs(box.y - other.y) * 2 < box.height + other.height - 0.1;
      return ![...this.keys(box)].some((key) => this.cells.get(key)?.some(meets));
    }

    take(box) {
      if (!this.isFree(box)) return false;
      for (const key of this.keys(box)) this.cells.set(key, [...(this.cells.get(key) ?? []), box]);
      return true;
    }
  }

  // Measured once, and off the page, since asking the page for each name would lay it out each time.
  function measure(svg) {
    const pen = document.createElement("canvas").getContext("2d");
    pen.font = `100px ${getComputedStyle(svg).fontFamily}`;
    const ems = (text) => pen.measureText(text.textContent).width / 100;
    const all = (selector, within = svg) => [...within.querySelectorAll(selector)];
    const names = all(".tag").map((tag) => {
      const lines = all("text", tag);
      const high = lines[0].getAttribute("font-size") * ENLARGED;
      return { tag, width: Math.max(...lines.map(ems)) * high + 4, height: lines.length * high + 2, hasCity: Boolean(tag.querySelector(".city, .port")) };
    });
    const pieces = all(".piece").map((link) => ({
      link,
      region: svg.getElementById(`at${link.dataset.in}`).dataset,
      men: Number(link.dataset.men ?? 0),
      title: link.querySelector("title").textContent,
      text: link.querySelector("text")?.textContent,
    }));
    const sought = JSON.parse(svg.parentNode.dataset.shown).map((region) => `at${region}`);
    const rank = ({ tag, hasCity }) => (sought.length === 1 && tag.id === sought[0] ? Infinity : tag.dataset.width * (hasCity ? 2 : 1));
    return {
      svg,
      realms: all(".realms text").map((text) => ({ text, ems: ems(text) * 1.12, size: Number(text.getAttribute("font-size")) })).sort((a, b) => b.size - a.size),
      names: names.sort((a, b) => rank(b) - rank(a)),
      pieces: pieces.sort((a, b) => b.men - a.men),
    };
  }

  function nameRealms(room, scale) {
    for (const { text, ems, size } of drawn.realms) {
      const height = Math.min(REALM_TEXT[1], Math.max(REALM_TEXT[0], size * scale));
      const [x, y] = ["x", "y"].map((axis) => text.getAttribute(axis) * scale);
      text.style.fontSize = `${height / scale}px`;
      text.classList.toggle("crowded", !room.take({ x, y, width: ems * height, height }));
    }
  }

  const move = (thing, [across, down]) => thing.setAttribute("transform", `translate(${across / ENLARGED} ${down / ENLARGED})`);
  const short = (men) => (men < 1000 ? `${men}` : `${(men / 1000).toLocaleString(document.documentElement.lang, { minimumFractionDigits: men < 9950 ? 1 : 0, maximumFractionDigits: men < 9950 ? 1 : 0, useGrouping: false })}k`);

  function show([first, ...others]) {
    const all = [first, ...others];
    first.link.classList.remove("crowded");
    first.link.classList.toggle("group", others.length > 0);
    for (const { link } of others) link.classList.add("crowded");
    first.link.querySelector("title").textContent = all.map(({ title }) => title).join("\n");
    if (!first.text) return;
    const doubt = all.some(({ text }) => text.endsWith("?")) ? "?" : "";
    first.link.querySelector("text").textContent = others.length ? short(all.reduce((sum, { men }) => sum + men, 0)) + doubt : first.text;
  }

  // A piece stays on its own region if it can, or else joins its like, or else takes the nearest place.
  function placePieces(room, scale, isFar) {
    const groupsOf = new Map();
    for (const piece of drawn.pieces) {
      const { faction } = piece.link.dataset;
      const groups = groupsOf.get(faction) ?? groupsOf.set(faction, []).get(faction);
      const [x, y, usual] = [piece.region.x * scale, piece.region.y * scale, piece.text ? COUNTER : SWORDS];
      const apart = ([{ region }]) => Math.hypot(region.x * scale - x, region.y * scale - y);
      const nearest = groups.reduce((best, group) => (apart(group) < (best ? apart(best) : isFar ? GROUPED_WITHIN : 1) ? group : best), null);
      const reach = nearest ? Math.max(COUNTER.height, (piece.region.width * scale) / 2) : Infinity;
      const place = !(isFar && nearest) && STEPS.map(([across, down]) => [across * usual.width, down * usual.height])
        .filter((offset) => Math.hypot(...offset) <= reach)
        .map(([across, down]) => (isFar ? [across, down] : [across + usual.x, down + usual.y]))
        .find(([across, down]) => room.take({ ...usual, x: x + across, y: y + down }));
      if (place) {
        move(piece.link.lastElementChild, place);
        groups.push([piece]);
      } else if (nearest) nearest.push(piece);
      else piece.link.classList.add("crowded");
    }
    for (const groups of groupsOf.values()) groups.forEach(show);
  }

  // Every name has its turn before any city's sign.
  function nameRegions(room, scale, isFar) {
    const named = drawn.names.filter((name) => {
      const { tag, width, height } = name;
      const boxAt = ([across, down]) => ({ x: tag.dataset.x * scale + across, y: tag.dataset.y * scale + down - 5, width, height });
      const nudges = !isFar ? NUDGES : width <= tag.dataset.width * scale * 1.15 ? [[0, 0]] : [];
      const nudge = nudges.find((each) => room.take((name.box = boxAt(each))));
      tag.classList.toggle("crowded", !nudge);
      move(tag.querySelector("a"), nudge ?? [0, 0]);
      return nudge;
    });
    for (const name of named.filter(({ hasCity }) => hasCity)) {
      const { x, y, height } = name.box;
      name.tag.classList.toggle("bare", !room.take({ x, y: y - (height + CITY_HEIGHT) / 2, width: 24, height: CITY_HEIGHT }));
    }
  }

  document.addEventListener("looked", ({ target: svg }) => {
    if (drawn?.svg !== svg) drawn = measure(svg);
    const scale = svg.getScreenCTM().a;
    if (!scale || Math.abs(drawn.scale / scale - 1) < 1e-4) return;
    drawn.scale = scale;
    const [room, isFar] = [new Room(), scale * svg.dataset.step < NEAR];
    svg.style.setProperty("--size", ENLARGED / scale);
    svg.classList.toggle("far", isFar);
    if (isFar) nameRealms(room, scale);
    placePieces(room, scale, isFar);
    nameRegions(room, scale, isFar);
  });
})();
