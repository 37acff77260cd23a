// Traffic over a Tenstorrent chip's two networks, each a torus.

// NoC 0 goes east and then south; NoC 1 goes north and then west.
function* hopsOf({ noc, from, to }, sizes) {
  const place = [...from];
  for (const axis of noc === 0 ? [0, 1] : [1, 0])
    while (place[axis] !== to[axis]) {
      yield `${place},${axis},${noc}`;
      place[axis] = (place[axis] + (noc === 0 ? 1 : sizes[axis] - 1)) % sizes[axis];
    }
}

function chipSection({ device, floorplan, flows }) {
  const sizes = [floorplan[0].length, floorplan.length];
  const [ends, links] = [new Map(), new Map()];
  const add = (map, key, bytes) => map.set(key, (map.get(key) ?? 0) + bytes);
  for (const flow of flows) {
    add(ends, `${flow.from}`, flow.bytes);
    add(ends, `${flow.to}`, flow.bytes);
    for (const hop of hopsOf(flow, sizes)) add(links, hop, flow.bytes);
  }
  const [pitch, box] = [52, 36];
  const centre = (coordinate) => (coordinate + 0.5) * pitch;
  const [busiestEnd, busiestLink] = [largest([...ends.values()]), largest([...links.values()])];
  const wires = [...links].map(([key, bytes]) => {
    const [x, y, axis, noc] = key.split(",").map(Number);
    const [reach, side] = noc === 0 ? [pitch, -6] : [-pitch, 6];
    const [x1, y1] = [centre(x) + axis * side, centre(y) + (1 - axis) * side];
    return svg("line", { x1, y1, x2: x1 + (1 - axis) * reach, y2: y1 + axis * reach,
      stroke: noc === 0 ? "var(--kernel)" : "var(--transfer)", "stroke-width": 1 + (8 * bytes) / busiestLink },
      svg("title", {}, `NoC ${noc}: ${size(bytes)}`));
  });
  const nodes = floorplan.map((row, y) => [...row].map((letter, x) => {
    const bytes = ends.get(`${x},${y}`) ?? 0;
    const square = { x: centre(x) - box / 2, y: centre(y) - box / 2, width: box, height: box, rx: 5 };
    const text = (rise, words) => svg("text", { x: centre(x), y: centre(y) + rise, "text-anchor": "middle", style: "fill: var(--ink); font-size: 10px" }, words);
    return [
      svg("rect", { ...square, class: "waste" }),
      bytes > 0 && svg("rect", { ...square, class: "node", fill: `rgba(var(--heat), ${0.12 + (0.5 * bytes) / busiestEnd})` }),
      text(-3, letter === "W" ? `${x},${y}` : /\d/.test(letter) ? "DRAM" : ""), bytes > 0 && text(10, amount(bytes)),
    ];
  }));
  return section(`chip${device}`, `Traffic on device ${device}`, "counted",
    faint("A box has the bytes that start or end there, at its physical place. Blue links are NoC 0's and green ones ",
      `NoC 1's; the thickest carries ${size(busiestLink)}. A multicast counts once for each receiver.`),
    svg("svg", { class: "narrow", viewBox: `0 0 ${sizes[0] * pitch} ${sizes[1] * pitch}`, role: "img", "aria-label": "Traffic" }, wires, nodes));
}
