import pytest

from e1tui.text.tex import bibtex_to_text, tex_to_text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"G\"odel, Erd\H{o}s and Fran{\c c}ois", "Gödel, Erdős and François"),
        (r"\texttt{Alder}, \textsf{Birch}, \mbox{Elm-4}, \textsc{Fir}", "Alder, Birch, Elm-4, Fir"),
        (r"{\em Alder} and {\bf Birch} in \LaTeX", "Alder and Birch in LaTeX"),
        (r"\ours is fast, and so is \ours{} here", r"\ours is fast, and so is \ours here"),
        (r"\href{https://example.org/~a--b}{Code}", "Code (https://example.org/~a--b)"),
        (r"\url{https://example.org/a_b%20c}", "https://example.org/a_b%20c"),
        (r"R&D cuts 40% or 5\% (~3 s) with --fast #1", "R&D cuts 40% or 5% (~3 s) with --fast #1"),
        (r"\emph{For} $k<n$ and $\alpha_{i}^2$", r"For $k<n$ and $\alpha_{i}^2$"),
        (r"It costs $5 in Z\"urich", "It costs $5 in Zürich"),
        (r"\$5 or \$6", "$5 or $6"),
        ("``Alder'' in 3--5 s", "“Alder” in 3–5 s"),
    ],
)
def test_tex_becomes_text(source, text):
    assert tex_to_text(source) == bibtex_to_text(source) == text


@pytest.mark.parametrize("text", ["40% & more", r"the set {a, b} for $k<\ell$", "a~b -- c", ""])
def test_plain_text_stays(text):
    assert tex_to_text(text) == text


def test_the_braces_of_bibtex_go():
    assert (
        bibtex_to_text(r"{Alder}: $\{$GPU$\}$ Paging for~$x_{1}$")
        == "Alder: GPU Paging for $x_{1}$"
    )


def test_the_end_of_a_long_text_is_kept():
    assert tex_to_text(r"\emph{A} " + "word " * 2000 + "end").endswith("word end")
