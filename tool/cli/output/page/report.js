"use strict";

const form = document.getElementById("filters");
const toggle = document.getElementById("toggle");
const findings = [...document.querySelectorAll(".finding")];
const facets = [...form.querySelectorAll("fieldset")];
const purposes = new Map(
  [...document.getElementById("purposes").options].map((each) => [each.value, each.label]),
);

function create(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function groupBy(list, facet) {
  const groups = new Map();
  for (const finding of list) {
    const value = finding.dataset[facet];
    if (!groups.has(value)) groups.set(value, []);
    groups.get(value).push(finding);
  }
  return new Map([...groups].sort(([left], [right]) => left.localeCompare(right)));
}

// The counts of a facet leave its own filter out, so that they show what a tick would add.
function select(ignoredFacet) {
  const chosen = new FormData(form);
  const words = chosen.get("text").toLowerCase().split(/\s+/);
  const limits = facets
    .map((each) => [each.dataset.facet, chosen.getAll(each.dataset.facet)])
    .filter(([facet, values]) => facet !== ignoredFacet && values.length > 0);
  return findings.filter((finding) => {
    const text = finding.querySelector("summary").textContent.toLowerCase();
    return (
      limits.every(([facet, values]) => values.includes(finding.dataset[facet])) &&
      words.every((word) => text.includes(word))
    );
  });
}

function update() {
  for (const fieldset of facets) {
    const groups = groupBy(select(fieldset.dataset.facet), fieldset.dataset.facet);
    for (const label of fieldset.querySelectorAll("label"))
      label.lastChild.textContent = groups.get(label.firstChild.value)?.length ?? 0;
  }
  const shown = select();
  const noun = findings.length === 1 ? "finding" : "findings";
  document.getElementById("count").textContent =
    (shown.length === findings.length ? "" : `${shown.length} of `) + `${findings.length} ${noun}`;
  const sections = [...groupBy(shown, form.elements.group.value)].map(([name, members]) =>
    create(
      "section",
      {},
      create("h2", {}, `${name} (${members.length})`),
      create("p", { className: "purpose" }, purposes.get(name) ?? ""),
      ...members,
    ),
  );
  document.getElementById("findings").replaceChildren(...sections);
}

for (const fieldset of facets) {
  const name = fieldset.dataset.facet;
  for (const value of groupBy(findings, name).keys()) {
    const box = create("input", { type: "checkbox", name, value });
    fieldset.append(create("label", {}, box, create("span", {}, value), create("output", {})));
  }
}
form.addEventListener("input", update);
form.elements.group.addEventListener("change", update);
form.addEventListener("submit", (event) => event.preventDefault());
// The fields are cleared only after this event.
form.addEventListener("reset", () => setTimeout(update));
toggle.addEventListener("click", () => {
  const opens = toggle.textContent === "Open all";
  for (const finding of findings) finding.open = opens;
  toggle.textContent = opens ? "Close all" : "Open all";
});
update();
