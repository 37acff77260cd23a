// Counted flops over measured time, against counted flops per byte, on two logarithmic axes.

function rooflineSection(points, roofs, device) {
  const [width, height, left, bottom] = [460, 280, 46, 246];
  const ridge = roofs ? [{ x: roofs.flopsPerSecond / roofs.bytesPerSecond, y: roofs.flopsPerSecond }] : [];
  const decades = (key, spare) => {
    const logs = [...points, ...ridge].map((point) => Math.log10(point[key]));
    return [Math.floor(Math.min(...logs) - 0.3), Math.ceil(Math.max(...logs) + spare)];
  };
  const [[x0, x1], [y0, y1]] = [decades("x", 0.4), decades("y", 0.15)];
  const xOf = (x) => left + ((Math.log10(x) - x0) / (x1 - x0)) * (width - left - 16);
  const yOf = (y) => bottom - ((Math.log10(y) - y0) / (y1 - y0)) * (bottom - 10);
  const powers = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => 10 ** (from + index));
  const grid = [
    powers(x0, x1).map((x) => [
      svg("line", { class: "rule", x1: xOf(x), x2: xOf(x), y1: 10, y2: bottom }),
      svg("text", { x: xOf(x), y: bottom + 14, "text-anchor": "middle" }, amount(x)),
    ]),
    powers(y0, y1).map((y) => [
      svg("line", { class: "rule", x1: left, x2: width - 16, y1: yOf(y), y2: yOf(y) }),
      svg("text", { x: left - 6, y: yOf(y) + 4, "text-anchor": "end" }, amount(y)),
    ]),
    svg("text", { x: (left + width) / 2, y: height - 4, "text-anchor": "middle" }, "flops per second, against flops per byte asked for"),
  ];
  const roof = ridge.map(({ x, y }) => {
    const start = Math.max(10 ** x0, 10 ** y0 / roofs.bytesPerSecond);
    const corners = [[start, start * roofs.bytesPerSecond], [x, y], [10 ** x1, y]];
    return svg("polyline", { class: "frame", "stroke-width": 2, points: corners.map(([a, b]) => `${xOf(a)},${yOf(b)}`).join(" ") });
  });
  const dots = points.map(({ x, y, name }, index) => [
    svg("circle", { cx: xOf(x), cy: yOf(y), r: 8, fill: laneColour(index, points.length) }, svg("title", {}, name)),
    svg("text", { class: "lane", x: xOf(x), y: yOf(y) + 3 }, index + 1),
  ]);
  return section("roofline", "Roofline", "counted over measured",
    svg("svg", { class: "narrow", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "Roofline" }, grid, roof, dots),
    points.length
      ? html("p", {}, points.map(({ name }, index) => `${index + 1} ${name}`).join(" · "))
      : faint("No kernel does floating-point arithmetic."),
    roofs && faint(`The roofs were measured on ${device}: a copy moved ${size(roofs.bytesPerSecond)}/s, and `,
      `single-precision multiply-adds ran at ${amount(roofs.flopsPerSecond)}flop/s. Caches can lift a kernel above the slope.`));
}
