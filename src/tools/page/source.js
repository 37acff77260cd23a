// A file's lines. `marks` maps a line's number to {heat, label, remarks, choose}.

function sourceView(text, marks, chosen) {
  const lines = text.replace(/\n$/, "").split("\n");
  // A long file shows only the surroundings of its marks.
  const shown = new Set();
  for (const number of marks.keys())
    for (let near = number - 8; near <= number + 8; ++near) shown.add(near);
  const rows = lines.map((line, index) => {
    const number = index + 1;
    if (lines.length > 2000 && !shown.has(number)) return shown.has(index) && faint("⋮");
    const { heat = 0, label = "", remarks = [], choose } = marks.get(number) ?? {};
    const attributes = { class: number === chosen ? "line code chosen" : "line code", "data-line": number };
    if (heat > 0) attributes.style = `background-color: rgba(var(--heat), ${0.04 + 0.4 * heat})`;
    if (choose) attributes.onclick = choose;
    const cells = [label, number, line].map((part) => html("span", {}, part));
    return [html(choose ? "button" : "div", attributes, cells), remarks];
  });
  return html("div", { class: "source" }, html("div", {}, rows));
}

function revealChosen(container) {
  const line = container.querySelector(".chosen");
  if (line) line.closest(".source").scrollTop = line.offsetTop - 200;
}

function lineDetails(line) {
  const rows = "steps" in line
    ? [["Steps", amount(line.steps)], ...Object.entries(line.bytes).map(([route, bytes]) => [route, size(bytes)])]
    : [
      ["Operations, and floating-point ones", `${amount(line.operations)}, ${amount(line.flops)}`],
      ["Lanes in use", percent(line.laneUse)],
      line.globalRequests && ["Global bytes asked for", size(line.globalBytes)],
      line.globalRequests && ["Sectors, and the fewest possible", `${amount(line.sectors)}, ${amount(line.idealSectors)}`],
      line.globalRequests && ["Misses in the modelled cache", amount(line.cacheMisses)],
      line.sharedRequests && ["Bank conflicts", amount(line.bankConflicts)],
      line.atomicCollisions && ["Atomic collisions", amount(line.atomicCollisions)],
    ];
  const waste = (access) => access.sectors - access.idealSectors + access.bankConflicts;
  const worstFirst = [...(line.accesses ?? [])].sort((a, b) => waste(b) - waste(a));
  return [worstFirst.slice(0, 8).map(accessView), table(["steps" in line ? "Each launch" : "All launches", ""], rows.filter(Boolean))];
}

// The source of one kernel at a time, shaded by cost, beside the details of one line.
function kernelBrowser(kernels, sources) {
  const root = html("div", { class: "pair" });
  const costOf = (line) => line.cost ?? line.steps;

  function show(kernel, wanted) {
    const dearest = kernel.lines.reduce((a, b) => (costOf(b) > costOf(a) ? b : a));
    const chosen = kernel.lines.find(({ file, line }) => file === wanted?.file && line === wanted.line) ?? dearest;
    const total = sum(kernel.lines.map(costOf)) || 1;
    const chooseLine = (line) => () => {
      const { scrollTop } = root.querySelector(".source");
      show(kernel, line);
      root.querySelector(".source").scrollTop = scrollTop;
      root.querySelector(".chosen").focus({ preventScroll: true });
    };
    const marks = new Map(kernel.lines.filter(({ file }) => file === chosen.file).map((line) => [
      line.line,
      { heat: costOf(line) / costOf(dearest), label: percent(costOf(line) / total), choose: chooseLine(line) },
    ]));
    const files = [...new Set(kernel.lines.map(({ file }) => file))];
    const menu = (label, names, index, pick) =>
      html("select", { "aria-label": label, onchange: (event) => pick(event.target.selectedIndex) },
        names.map((name, at) => html("option", at === index ? { selected: "" } : {}, name)));
    root.replaceChildren(
      section("source", "Source", "counted",
        menu("Kernel", kernels.map(({ name }) => name), kernels.indexOf(kernel), (at) => show(kernels[at])), " ",
        menu("File", files, files.indexOf(chosen.file), (at) => show(kernel, kernel.lines.find(({ file }) => file === files[at]))),
        faint("Lines are shaded by their share of the kernel's ",
          "steps" in chosen ? "steps" : "instructions, sectors, bank turns and collisions", ". Choose one."),
        Object.hasOwn(sources, chosen.file) ? sourceView(sources[chosen.file], marks, chosen.line) : faint("Its text is not at hand.")),
      section("details", `Line ${chosen.line}`, "counted", lineDetails(chosen)));
    revealChosen(root);
  }

  return { root, show };
}

function findingsSections(findings, sources) {
  const root = html("div");
  function show(place) {
    const marks = new Map();
    for (const finding of findings)
      finding.locations.forEach(({ file, line, label }, index) => {
        if (file !== place.file) return;
        if (!marks.has(line)) marks.set(line, { heat: 0.5, remarks: [] });
        marks.get(line).remarks.push(html("div", { class: "remark" },
          index === 0 && html("b", { class: finding.severity }, finding.message, ": "), label));
      });
    root.replaceChildren(section("source", place.file, "", sourceView(sources[place.file], marks, place.line)));
    revealChosen(root);
  }
  const isShown = ({ file }) => Object.hasOwn(sources, file);
  const link = (place) => html("p", {},
    html(isShown(place) ? "button" : "span",
      isShown(place) ? { class: "link code", onclick: () => (show(place), root.scrollIntoView({ block: "nearest" })) } : { class: "code" },
      place.line ? `${place.file}:${place.line}` : place.file), " ", place.label);
  const list = findings.map((finding) => html("div", { class: "note" },
    html("b", { class: finding.severity }, `${finding.severity}: `), finding.message,
    html("span", { class: "tag" }, finding.kind), finding.count > 1 && html("span", { class: "tag" }, `${amount(finding.count)} times`),
    finding.locations.map(link), finding.hint && faint(finding.hint)));
  const first = findings.flatMap(({ locations }) => locations).find(isShown);
  return {
    root: html("div", { class: "pair" }, first && root, section("findings", plural(findings.length, "finding"), "", list)),
    start: () => first && show(first),
  };
}
