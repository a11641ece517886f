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
    // In a wrapped sentence, a word also has echoes in other rows.
    const mark = (end, name) =>
      picture.querySelectorAll(`[data-word="${end}"]`).forEach((box) => box.classList.add(name));
    picture.classList.add("pointed");
    mark(number, "lit");
    for (const edge of picture.querySelectorAll(`[data-head="${number}"], [data-dependent="${number}"]`)) {
      if (picture.contains(word)) {
        const entry = list.appendChild(document.createElement("span"));
        entry.className = edge.getAttribute("class");
        entry.textContent = edge.querySelector("title").textContent;
      }
      edge.classList.add("lit");
      for (const end of [edge.dataset.head, edge.dataset.dependent]) mark(end, "near");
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
  const words = [...scroller.querySelectorAll(".word:not(.echo)")];
  const at = words.indexOf(pinned);
  pinned = words[at < 0 ? 0 : at + (scroller.dir === "rtl" ? -step : step)] ?? pinned;
  light(pinned);
  pinned.scrollIntoView({ block: "nearest", inline: "center" });
});
