// Puts the sections together, for a profile or for findings.

const sameKernel = (a) => (b) => a.name === b.name && a.file === b.file && a.line === b.line;

function timesSection(measured) {
  const kinds = { kernels: "Kernel", transfers: "Transfer", waits: "Wait", ranges: "Range", calls: "Call" };
  const tables = Object.entries(kinds).map(([key, title]) => {
    const rows = measured[key];
    const total = sum(rows.map((row) => row.nanoseconds)) || 1;
    return rows.length > 0 && table([title, "Time", "Share", "Count", "Each"],
      rows.slice(0, key === "calls" ? 5 : 30).map((row) => [
        key === "waits" ? `${row.name} at ${row.file.split("/").pop()}:${row.line}` : row.name,
        duration(row.nanoseconds), percent(row.nanoseconds / total), amount(row.count), duration(row.nanoseconds / row.count),
      ]));
  });
  const where = measured.devices.join(", ") || "this machine, running the chip's model";
  return section("times", "Time", "measured", faint(`On ${where}.`), tables);
}

function countsSection(kernels, cache, open) {
  const rows = kernels.map((kernel) => {
    const { total } = kernel;
    if (!total) return [kernel.name, "not counted: it needs the reference engine"];
    return [
      html("button", { class: "link", onclick: () => open(kernel) }, kernel.name),
      amount(total.flops), per(total.flops, total.globalBytes),
      `${per(total.sectors, total.globalRequests)} (${per(total.idealSectors, total.globalRequests)})`,
      per(total.bankConflicts, total.sharedRequests), percent(total.laneUse), amount(total.atomicCollisions), amount(total.cacheMisses),
      `${amount(kernel.countedBlocks)} of ${amount(kernel.blocks)} blocks in ${kernel.countedLaunches} of ${kernel.launches}`,
    ];
  });
  return section("counts", "Kernels", "counted",
    faint("By a GPU's rules; none of this is a time. Sectors and conflicts are for each request. Each block has ",
      `a modelled cache of ${cache.bytes / 1024} KiB, with ${plural(cache.ways, "way")} and ${cache.lineBytes}-byte lines.`),
    table(["Kernel", "Flops", "Flops/byte", "Sectors (ideal)", "Bank conflicts", "Lanes", "Collisions", "Misses", "Sample of launches"], rows));
}

function adviceSection(advice, open) {
  return section("advice", "Advice", "",
    advice.length === 0 && faint("No line loses much to scattered addresses, bank conflicts, divergence or atomics."),
    advice.slice(0, 20).map((one) => html("button", { class: "note", onclick: () => open(one) },
      html("code", {}, `${one.file}:${one.line}`), " ", one.message,
      html("span", { class: "faint" }, ` (${percent(one.share)} of the cost of ${one.kernel})`))));
}

function profileSections({ measured, counted, advice, timeline, sources }) {
  const kernels = counted.kernels ?? [];
  const browsable = [...kernels, ...(counted.mncore ?? [])].filter(({ lines }) => lines.length > 0);
  const browser = kernelBrowser(browsable, sources);
  const open = (kernel, place) => {
    browser.show(kernel, place);
    browser.root.scrollIntoView({ block: "nearest" });
  };
  const kernelOf = (one) => kernels.find(({ name, lines }) =>
    name === one.kernel && lines.some(({ file, line }) => file === one.file && line === one.line)) ?? kernels.find(({ name }) => name === one.kernel);
  const points = kernels.flatMap((kernel) => {
    const time = measured?.kernels.find(sameKernel(kernel));
    const x = kernel.total?.flopsPerByte;
    const y = (kernel.total?.flops * 1e9 * time?.count) / (time?.nanoseconds * kernel.launches);
    return x > 0 && Number.isFinite(y) ? [{ name: kernel.name, x, y }] : [];
  }).slice(0, 12);
  const hasRoofline = points.length > 0 || measured?.roofs;
  return {
    root: [
      kernels.length > 0 && adviceSection(advice, (one) => open(kernelOf(one), one)),
      browsable.length > 0 && browser.root,
      timeline.rows.length > 0 && timelineSection(timeline, measured.omittedSpans),
      html("div", { class: "pair" }, measured && timesSection(measured),
        hasRoofline && rooflineSection(points, measured.roofs, measured.devices.join(", ")),
        (counted.chips ?? []).map(chipSection)),
      kernels.length > 0 && countsSection(kernels, counted.cache, open),
    ],
    start: () => browsable.length > 0 && browser.show(advice[0] ? kernelOf(advice[0]) : browsable[0], advice[0]),
  };
}

{
  const data = JSON.parse(document.getElementById("data").textContent);
  const title = data.findings ? "crosslane check" : "crosslane profile";
  const { root, start } = data.findings ? findingsSections(data.findings, data.sources) : profileSections(data);
  document.title = `${title}: ${data.command[0]}`;
  document.body.append(html("main", {}, html("h1", {}, title),
    faint(html("code", {}, data.command.join(" ")), data.signal > 0 && html("span", { class: "error" }, ` ended by signal ${data.signal}`)), root));
  start();
}
