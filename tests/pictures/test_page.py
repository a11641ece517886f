import html
import json
import os
import re
import shutil
import subprocess
from base64 import b64encode
from hashlib import sha256

import pytest

from spacy_sadp.pictures.figure import Figure, FigureEdge, FigureWord
from spacy_sadp.pictures.look import Look
from spacy_sadp.pictures.page import figures_page

LEAVE = Figure(
    [FigureWord(text) for text in ("Ann", "wants", "to", "<b>leave")],
    [
        FigureEdge(2, 1, "nsubj", 0.99, "basic"),
        FigureEdge(4, 1, "nsubj:xsubj", 0.75, "added"),
        FigureEdge(0, 2, "root", 1.0, "basic"),
        FigureEdge(4, 3, "mark", 0.5, "basic"),
        FigureEdge(2, 4, "xcomp", 0.25, "basic"),
    ],
)
FORMS = "WWW illimitable மக்களுக்கு الكتاب הספר Жизнь ภาษาไทย 東京"
SCRIPTS = Figure(list(map(FigureWord, FORMS.split())), [])

PROBE = """
const all = (selector) => [...document.querySelectorAll(selector)];
const words = all(".word");
const state = () => ({
  scores: all(".score").filter((e) => getComputedStyle(e).visibility === "visible").map((e) => e.textContent),
  dimmed: all(".edge").filter((e) => getComputedStyle(e).opacity < 1).length,
  listed: all("#edges > *").map((e) => e.textContent),
});
const after = (target, event) => (target.dispatchEvent(event), state());
const mouse = (target, type) => after(target, new MouseEvent(type, { bubbles: true }));
const key = (key) => after(all(".scroll")[0], new KeyboardEvent("keydown", { key, bubbles: true }));
all("figure").forEach((figure) => (figure.style.contentVisibility = "visible"));
const width = (word, part) => word.querySelector(part).getBBox().width;
document.title = JSON.stringify({
  slack: words.map((word) => width(word, "rect") - width(word, ".form")),
  start: state(),
  pointed: mouse(words[0], "pointerover"),
  left: mouse(document.body, "pointerover"),
  pinned: (mouse(words[0], "click"), mouse(document.body, "pointerover")),
  next: key("ArrowRight"),
  escaped: key("Escape"),
});
"""


def script_source(script):
    return f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"


@pytest.fixture(scope="module")
def in_browser(tmp_path_factory):
    """What `PROBE` sees in Chromium, under the page's own content policy."""
    browser = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    folder = tmp_path_factory.mktemp("browser")
    page = "".join(figures_page([LEAVE, LEAVE, SCRIPTS], Look()))
    page = page.replace("script-src", f"script-src {script_source(PROBE)}")
    (folder / "page.html").write_text(page.replace("</body>", f"<script>{PROBE}</script></body>"), "utf-8")
    flags = [
        *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
        *("--disable-background-networking", "--disable-component-update", f"--user-data-dir={folder}"),
        *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
    ]
    command = [browser, *flags, "--dump-dom", (folder / "page.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=180).stdout
    return json.loads(html.unescape(re.search("<title>(.*?)</title>", dom)[1]))


def test_pointing_at_a_word_lights_up_its_edges_and_scores(in_browser):
    assert in_browser["start"] == in_browser["left"] == {"scores": [], "dimmed": 0, "listed": []}
    assert in_browser["pointed"] == {
        "scores": ["0.99", "0.75"],
        "dimmed": 3,
        "listed": ["nsubj(wants, Ann) 0.99", "nsubj:xsubj(<b>leave, Ann) 0.75"],
    }


def test_a_click_keeps_a_word_lit_and_keys_move_on(in_browser):
    assert in_browser["pinned"] == in_browser["pointed"]
    assert sorted(in_browser["next"]["scores"]) == ["0.25", "0.99", "1.00"]
    assert in_browser["escaped"] == in_browser["start"]


def test_words_in_real_fonts_fit_their_boxes(in_browser):
    assert min(in_browser["slack"]) > 0


def test_a_page_is_made_one_sentence_at_a_time():
    figures = iter([LEAVE] * 3)
    assert next(figures_page(figures, Look())).count("<svg") == 1
    assert len(list(figures)) == 2
