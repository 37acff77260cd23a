// Rows of spans on a canvas. A row's spans are sorted, four numbers each: topic, start, length, amount.

function timelineSection({ topics, rows }, omitted) {
  const rowHeight = 20;
  const end = largest(rows.map(({ spans }) => spans.at(-3) + spans.at(-2))) || 1;
  const view = { start: 0, length: end };
  const canvas = html("canvas", { role: "img", "aria-label": "Timeline" });
  const hint = "Drag to move. Ctrl and the wheel, or the buttons, zoom. Point at a bar to read it.";
  const reading = html("p", { class: "faint reading" }, hint);

  // The axis comes first, and each track has a line for its name.
  let height = rowHeight;
  const tops = rows.map((row, index) => {
    if (row.name !== rows[index - 1]?.name) height += 16;
    return (height += rowHeight) - rowHeight;
  });

  function drawAxis(pen, scale, colour) {
    const rough = 110 / scale;
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = [1, 2, 5, 10].find((factor) => factor * power >= rough) * power;
    const first = Math.ceil(view.start / step) * step;
    for (let time = first; time < view.start + view.length; time += step) {
      const x = (time - view.start) * scale;
      pen.fillStyle = colour("rule");
      pen.fillRect(x, 0, 1, height);
      pen.fillStyle = colour("faint");
      pen.fillText(time === first ? duration(time) : `+${duration(time - first)}`, x + 4, 12);
    }
  }

  function drawRow(pen, { spans }, top, scale, colour) {
    let covered = -1;
    for (let at = 0; at < spans.length; at += 4) {
      const left = Math.max((spans[at + 1] - view.start) * scale, 0);
      const right = Math.min((spans[at + 1] + spans[at + 2] - view.start) * scale, canvas.clientWidth);
      if (right < left || right < covered) continue;
      const width = Math.max(right - left - 0.5, 1);
      covered = left + width;
      const { name, kind } = topics[spans[at]];
      pen.fillStyle = colour(kind);
      pen.fillRect(left, top, width, rowHeight - 2);
      pen.fillStyle = "#fff";
      if (width > 30) pen.fillText(name.slice(0, (width - 8) / 7.3), left + 4, top + 13);
    }
  }

  function draw() {
    const style = getComputedStyle(canvas);
    const colours = new Map();
    const colour = (name) =>
      colours.get(name) ?? colours.set(name, style.getPropertyValue(`--${name}`)).get(name);
    canvas.style.height = `${height}px`;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = height * Math.min(devicePixelRatio, 30000 / height);
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, canvas.height / height);
    pen.font = "12px ui-monospace, monospace";
    const scale = canvas.clientWidth / view.length;
    if (scale > 0) drawAxis(pen, scale, colour);
    rows.forEach((row, index) => {
      pen.fillStyle = colour("faint");
      if (row.name !== rows[index - 1]?.name) pen.fillText(row.name, 4, tops[index] - 4);
      drawRow(pen, row, tops[index], scale, colour);
    });
  }

  function show(start, length) {
    view.length = Math.min(Math.max(length, 100), end);
    view.start = Math.min(Math.max(start, 0), end - view.length);
    draw();
  }

  const zoom = (factor, around = 0.5) =>
    show(view.start + view.length * around * (1 - factor), view.length * factor);

  function read({ offsetX, offsetY }) {
    const spans = rows[tops.findIndex((top) => top <= offsetY && offsetY < top + rowHeight)]?.spans;
    const pixel = view.length / canvas.clientWidth;
    const time = view.start + offsetX * pixel;
    for (let at = 0; at < spans?.length; at += 4) {
      const [topic, start, length, quantity] = spans.slice(at, at + 4);
      if (time < start - 2 * pixel || time > start + length + 2 * pixel) continue;
      const { name, kind } = topics[topic];
      const extent = kind === "kernel" ? `${amount(quantity)} threads` : size(quantity);
      return `${name}: ${duration(length)}, from ${duration(start)}${quantity ? `, ${extent}` : ""}`;
    }
    return hint;
  }

  canvas.onpointerdown = canvas.onpointermove = (event) => {
    if (event.buttons)
      show(view.start - (event.movementX * view.length) / canvas.clientWidth, view.length);
    reading.textContent = read(event);
  };
  canvas.onwheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(event.deltaY > 0 ? 1.25 : 0.8, event.offsetX / canvas.clientWidth);
  };
  const tracks = html("div", { class: "tracks" }, canvas);
  new ResizeObserver(draw).observe(tracks);
  matchMedia("(prefers-color-scheme: dark)").onchange = draw;
  const button = (text, onclick) => html("button", { class: "step", onclick }, text);
  return section("timeline", "Timeline", "measured",
    button("Zoom in", () => zoom(0.4)), button("Zoom out", () => zoom(2.5)),
    button("All", () => show(0, end)), tracks, reading,
    omitted > 0 && faint(`${amount(omitted)} later spans are left out; the tables include them.`));
}
