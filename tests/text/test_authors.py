import pytest

from e1tui.text import authors


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("Ada Roe (Dept. of CS, Elm (UK)), Bo Li (Lab and Co; Paris)", "Ada Roe|Bo Li"),
        ("Ada Roe (1), Bo Li (1 and 2) ((1) Elm, (2) Fir)", "Ada Roe|Bo Li"),
        ("Ada Roe, Bo Li, and Cy Wu", "Ada Roe|Bo Li|Cy Wu"),
        ("Roe, Li and Wu", "Roe|Li|Wu"),
        ("Roe A.; van Li B.-C.", "A. Roe|B.-C. van Li"),
        ("Roe A., Li B. C.", "A. Roe|B. C. Li"),
        ("Roe A, Li BC, et al.", "A Roe|BC Li|et al."),
        ("Roe, A., Li, B. C., & Wu, C.", "A. Roe|B. C. Li|C. Wu"),
        ("Roe, Ada (571); Li, Bo C. (700)", "Ada Roe|Bo C. Li"),
        ("Roe, Ada and de Li, Bo and others", "Ada Roe|Bo de Li|et al."),
        ("Roe, Ada May", "Ada May Roe"),
        ("Al Roe, Jr., Bo Li", "Al Roe Jr.|Bo Li"),
        ("Roe, Jr., Al; Li, Bo, III", "Al Roe Jr.|Bo Li III"),
        ("Alder AI", "Alder AI"),
        ("Alder AI, Bo Li", "Alder AI|Bo Li"),
        ("林青, 周远", "林青|周远"),
        ("林, 青; 周, 远", "林青|周远"),
        (" , ;", ""),
        ("", ""),
    ],
)
def test_a_list_gives_its_names(written, names):
    assert "|".join(authors.names(written)) == names


@pytest.mark.parametrize(
    ("name", "surname"),
    [
        ("Ada M. Roe", "Roe"),
        ("Jan van der Li", "van der Li"),
        ("Al Roe Jr.", "Roe"),
        ("al li", "li"),
    ],
)
def test_the_surname(name, surname):
    assert authors.given_and_surname(name)[1] == surname
