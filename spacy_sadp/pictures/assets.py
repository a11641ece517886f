"""The style sheet and the script of every page."""

from .svg import COLOURS
from .text import FONTS

_LIGHT = {**COLOURS, "page": "#eceff3", "rule": "#d5dbe3", "lit": "#ffe7a0", "near": "#fff5d6"}
_DARK = {
    "paper": "#151b23",
    "band": "#1b222c",
    "box": "#2a3441",
    "ink": "#eef2f6",
    "muted": "#a3aebb",
    "basic": "#c2cbd6",
    "added": "#62adff",
    "dropped": "#8691a0",
    "mistaken": "#ff8a5c",
    "page": "#0d1117",
    "rule": "#323c49",
    "lit": "#1d5aa6",
    "near": "#274468",
}


def _variables(colours: dict[str, str]) -> str:
    return ":root { " + " ".join(f"--{name}: {colour};" for name, colour in colours.items()) + " }"


STYLE = (
    f"""
{_variables(_LIGHT)}
body {{ font-family: {FONTS}; }}
@media screen and (prefers-color-scheme: dark) {{ {_variables(_DARK)} }}
"""
    """
:root { color-scheme: light dark; }
body { margin: 0; padding: 20px 24px 120px; background: var(--page); color: var(--ink);
  font-size: 15px; line-height: 1.45; }
h1 { font-size: 22px; margin: 0 0 6px; }
h2 { font-size: 17px; margin: 28px 0 8px; }
p { margin: 4px 0; }
.note, .legend { color: var(--muted); font-size: 13px; overflow-wrap: anywhere; }
.legend { display: flex; flex-wrap: wrap; gap: 2px 20px; }
.legend [class]::before { content: ""; display: inline-block; width: 22px; margin-right: 6px;
  vertical-align: middle; border-top: 2px solid var(--edge); }
.legend .dropped::before { border-top-style: dashed; }
figure, section { background: var(--paper); border: 1px solid var(--rule); border-radius: 8px; }
figure { margin: 14px 0; content-visibility: auto; contain-intrinsic-size: auto 320px; }
figcaption { padding: 12px 16px 0; overflow-wrap: anywhere; }
.scroll { overflow-x: auto; }
.pair { display: flex; flex-wrap: wrap; column-gap: 24px; }
.pair h3 { position: sticky; inset-inline: 16px; width: fit-content; margin: 10px 16px 0; font-size: 13px; }
svg { display: block; }
.paper { fill: var(--paper); }
.band { fill: var(--band); }
.word { cursor: pointer; outline: none; }
.word rect { fill: var(--box); }
.form { fill: var(--ink); }
.tag, .step { fill: var(--muted); }
.basic { --edge: var(--basic); }
.added { --edge: var(--added); }
.dropped { --edge: var(--dropped); }
.mistaken { --edge: var(--mistaken); }
.edge { fill: var(--edge); }
.edge path { stroke: var(--edge); }
.pointed .edge:not(.lit) { opacity: 0.22; }
.edge.lit path { stroke-width: 2.2; }
.edge.lit .score { visibility: visible; }
.word.near rect { fill: var(--near); }
.word.lit rect { fill: var(--lit); }
.word.lit .tag { fill: var(--ink); }
#edges { position: fixed; left: 0; right: 0; bottom: 0; z-index: 1; display: flex; flex-wrap: wrap;
  gap: 2px 22px; max-height: 30vh; overflow: hidden; padding: 8px 24px; background: var(--paper);
  border-top: 1px solid var(--rule); font-size: 14px; pointer-events: none; }
#edges:empty { display: none; }
#edges span { color: var(--edge); }
.scores { display: flex; flex-wrap: wrap; gap: 8px; margin: 16px 0; }
.scores div { min-width: 64px; padding: 8px 14px; background: var(--paper); border: 1px solid var(--rule);
  border-radius: 8px; }
.scores dt { color: var(--muted); font-size: 12px; }
.scores dd { margin: 0; font-size: 20px; font-weight: 600; }
.tables { display: grid; gap: 14px; grid-template-columns: repeat(auto-fill, minmax(min(100%, 430px), 1fr)); }
section { max-height: 340px; overflow: auto; padding: 0 16px 10px; }
table { width: 100%; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 0 3px 8px; text-align: right; }
th:first-child { padding-left: 0; text-align: left; overflow-wrap: anywhere; }
thead th { position: sticky; top: 0; padding-top: 10px; background: var(--paper); }
tbody th { font-weight: normal; }
tbody tr { border-top: 1px solid var(--rule); }
.bar { width: 48px; margin-left: auto; height: 8px; background: var(--box); }
.bar div { height: 100%; background: var(--added); }
"""
)

SCRIPT = """
let pinned = null;

function light(word) {
  for (const element of document.querySelectorAll(".lit, .near, .pointed")) {
    element.classList.remove("lit", "near", "pointed");
  }
  const list = document.getElementById("edges");
  list.replaceChildren();
  if (!word) return;
  const number = word.dataset.word;
  const group = word.closest("[data-aligned]");
  for (const picture of group ? group.querySelectorAll("svg") : [word.closest("svg")]) {
    const words = picture.querySelectorAll(".word");
    picture.classList.add("pointed");
    words[number - 1].classList.add("lit");
    for (const edge of picture.querySelectorAll(`[data-head="${number}"], [data-dependent="${number}"]`)) {
      if (picture.contains(word)) {
        const entry = list.appendChild(document.createElement("span"));
        entry.className = edge.getAttribute("class");
        entry.textContent = edge.querySelector("title").textContent;
      }
      edge.classList.add("lit");
      for (const end of [edge.dataset.head, edge.dataset.dependent]) words[end - 1]?.classList.add("near");
    }
  }
}

const wordAt = (event) => event.target.closest?.(".word") ?? null;
document.addEventListener("pointerover", (event) => light(wordAt(event) ?? pinned));
document.addEventListener("click", (event) => {
  pinned = wordAt(event) === pinned ? null : wordAt(event);
  light(wordAt(event));
});
document.addEventListener("keydown", (event) => {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  const scroller = event.target.closest?.(".scroll");
  if (event.key === "Escape") light((pinned = null));
  if (!step || !scroller || event.altKey || event.metaKey) return;
  event.preventDefault();
  const words = [...scroller.querySelectorAll(".word")];
  const at = words.indexOf(pinned);
  pinned = words[at < 0 ? 0 : at + (scroller.dir === "rtl" ? -step : step)] ?? pinned;
  light(pinned);
  pinned.scrollIntoView({ block: "nearest", inline: "center" });
});
"""
