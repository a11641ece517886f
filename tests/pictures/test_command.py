import re

from spacy_sadp.cli.main import main

from .reading import assert_tidy, texts, titles


def test_parse_writes_one_page_for_all_its_files(tmp_path):
    first, second, output = tmp_path / "first.words", tmp_path / "second.words", tmp_path / "page.html"
    first.write_text("She sleeps .\nHe left .\n", "utf-8")
    second.write_text("<script> \x1b[2J\n", "utf-8")
    assert main(["parse", str(first), str(second), "--format", "html", "--output", str(output)]) == 0
    page = output.read_text("utf-8")
    assert (page.count("<html"), page.count("<script"), page.count("\x1b")) == (1, 1, 0)
    assert page.endswith("</html>\n")
    pictures = re.findall("<svg.*?</svg>", page, re.DOTALL)
    forms = [" ".join(texts(svg, "form")) for svg in pictures]
    assert forms == ["She sleeps .", "He left .", r"<script> \x1b[2J"]
    for svg in pictures:
        assert len(texts(svg, "score")) >= len(titles(svg, "basic") + titles(svg, "added")) >= 2
        assert_tidy(svg)
