// Pictures of one request of a warp. Four bytes are one cell wide, so 128 bytes fill a row.

const cell = 16;
const laneColour = (lane, lanes) => `hsl(${205 - (165 * lane) / lanes} 75% 68%)`;

function laneBox(lane, lanes, x, y, width, height = cell) {
  const light = (isLit) => (event) => {
    for (const box of event.target.closest("svg").querySelectorAll(`[data-lane="${lane}"]`))
      box.classList.toggle("lit", isLit);
  };
  return [
    svg("rect", { x: x + 0.5, y, width: Math.max(width - 1, 1), height: height - 1, rx: 2,
      fill: laneColour(lane, lanes), "data-lane": lane,
      onpointerenter: light(true), onpointerleave: light(false) }),
    width >= 12 && svg("text", { class: "lane", x: x + width / 2, y: y + height / 2 + 3 }, lane),
  ];
}

// Each thread, and where its line starts.
function warpRow(example) {
  const width = (32 * cell) / example.length;
  return [
    svg("text", { x: 0, y: 11 }, `The warp's ${example.length} threads ask at the same time`),
    example.map((offset, lane) => offset === null
      ? svg("rect", { class: "waste", x: lane * width + 0.5, y: 17, width: width - 1, height: cell - 1, rx: 2 })
      : laneBox(lane, example.length, lane * width, 17, width)),
  ];
}

const wire = (lane, lanes, x, y) =>
  svg("line", { x1: ((lane + 0.5) * 32 * cell) / lanes, y1: 17 + cell, x2: x, y2: y,
    stroke: laneColour(lane, lanes), opacity: 0.45, "data-lane": lane });

const picture = (height, label, ...parts) =>
  svg("svg", { class: "narrow", viewBox: `-1 0 ${32 * cell + 2} ${height}`, role: "img", "aria-label": label }, parts);

const activeLanes = (example) =>
  example.flatMap((offset, lane) => (offset === null ? [] : [{ lane, offset }]));

function sectorPicture({ example, bytesPerLane }) {
  const active = activeLanes(example);
  const sectors = [...new Set(active.map(({ offset }) => Math.floor(offset / 32)))].sort((a, b) => a - b);
  const used = new Set(active.map(({ offset }) => offset)).size * bytesPerLane;
  const [top, pitch] = [66, cell + 8];
  const cornerOf = (index) => [(index % 4) * 8 * cell, top + Math.floor(index / 4) * pitch];
  const frame = (style) => sectors.map((sector, index) => {
    const [x, y] = cornerOf(index);
    return svg("rect", { class: style, x, y: y - 1, width: 8 * cell, height: cell + 1, rx: 3 },
      svg("title", {}, `bytes ${sector * 32} to ${sector * 32 + 31}`));
  });
  const spots = active.map(({ lane, offset }) => {
    const [x, y] = cornerOf(sectors.indexOf(Math.floor(offset / 32)));
    return { lane, x: x + ((offset % 32) * cell) / 4, y };
  });
  const width = (bytesPerLane * cell) / 4;
  const bottom = cornerOf(sectors.length - 1)[1] + pitch + 8;
  const ideal = Math.ceil(used / 32);
  const verdict = sectors.length <= ideal
    ? "That is the fewest possible: the request is coalesced."
    : `If the threads' bytes lay side by side, ${plural(ideal, "sector")} would do.`;
  return [
    picture(bottom + 4, "Which thread touches which sector", warpRow(example), frame("waste sector"),
      spots.map(({ lane, x, y }) => wire(lane, example.length, x + width / 2, y)),
      spots.map(({ lane, x, y }) => laneBox(lane, example.length, x, y, width)), frame("frame"),
      svg("text", { x: 0, y: bottom }, "Memory moves whole boxes, sectors of 32 bytes. Grey bytes move for nothing.")),
    html("p", {}, `The threads want ${used} bytes, which lie in ${plural(sectors.length, "sector")}, `,
      `so ${sectors.length * 32} bytes move. `, verdict),
  ];
}

function bankPicture({ example, bytesPerLane }) {
  const words = Array.from({ length: 32 }, () => []);
  const spots = activeLanes(example).map(({ lane, offset }) => {
    const word = Math.floor(offset / 4);
    const queue = words[word % 32];
    if (!queue.includes(word)) queue.push(word);
    return { lane, bank: word % 32, turn: queue.indexOf(word) };
  });
  const turns = largest(words.map((queue) => queue.length));
  const [top, pitch] = [66, turns > 12 ? 10 : cell];
  const width = Math.max(bytesPerLane / 4, 1) * cell;
  const bottom = top + turns * pitch;
  const banks = words.map((_, bank) => [
    svg("rect", { class: "waste bank", x: bank * cell + 0.5, y: top, width: cell - 1, height: turns * pitch - 1, rx: 2 }),
    bank % 4 === 0 && svg("text", { x: bank * cell + 2, y: bottom + 12 }, bank),
  ]);
  const ideal = Math.ceil((sum(words.map((queue) => queue.length)) * width) / cell / 32);
  return [
    picture(bottom + 34, "Which thread touches which bank", warpRow(example), banks,
      spots.map(({ lane, bank }) => wire(lane, example.length, bank * cell + width / 2, top)),
      spots.map(({ lane, bank, turn }) => laneBox(lane, example.length, bank * cell, top + turn * pitch, width, pitch)),
      svg("text", { x: 0, y: bottom + 29 }, "Each column is a bank. It serves one word in a turn, and a row is a turn.")),
    html("p", {}, `The busiest bank needs ${plural(turns, "turn")}. `,
      turns <= ideal ? "That is the fewest possible." : `Spread over all banks, ${ideal} would do.`),
  ];
}

function accessView(access) {
  const isShared = access.space === "shared";
  const cost = isShared
    ? `${per(access.wavefronts, access.sharedRequests)} turns`
    : `${per(access.sectors, access.globalRequests)} sectors`;
  const title = `${isShared ? "Shared" : "Global"} ${access.kind} of ${access.bytesPerLane} bytes at column ${access.column}`;
  return [
    html("h3", {}, title, html("span", { class: "tag" }, `${cost} on average`)),
    isShared ? bankPicture(access) : sectorPicture(access),
  ];
}
