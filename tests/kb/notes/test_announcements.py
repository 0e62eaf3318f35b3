"""Feeds and mail as arXiv, blogs and newsletters write them."""

from email.message import EmailMessage

import pytest

from e1tui.text.withdrawals import withdrawal

NOTICE = "Withdrawn by the authors, as a proof is wrong"


def rss(*entries):
    return (
        '<rss version="2.0" xmlns:arxiv="http://arxiv.org/schemas/atom" '
        'xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><title>News</title>\n'
        + "".join(f"<item>{entry}</item>\n" for entry in entries)
        + "</channel></rss>"
    )


def announced(identifier, kind="new", title="Alder", abstract="We page drafts.", more=""):
    return (
        f"<title>{title}</title><link>https://arxiv.org/abs/{identifier}</link>"
        f"<description>arXiv:{identifier}v1 Announce Type: {kind}\nAbstract: {abstract}"
        f"</description><pubDate>Thu, 08 Jan 2026 00:00:00 -0500</pubDate>{more}"
    )


def listed(identifier, second_line, title, comment):
    return (
        f"\\\\\narXiv:{identifier}\n{second_line}\n\nTitle: {title}\nAuthors: Bo Sample\n"
        f"Comments: {comment}\n\\\\ ( https://arxiv.org/abs/{identifier} ,  9kb)\n{'-' * 78}\n"
    )


def mail(text, **options):
    message = EmailMessage()
    message.set_content(text, **options)
    return bytes(message)


def test_arxivs_feed_is_plain_text_with_tex(read):
    more = (
        r"<dc:creator>Ren\'e Example (Lab, Paris), Bo Sample</dc:creator>"
        "<arxiv:journal_reference>Drafts Quarterly 4</arxiv:journal_reference>"
    )
    entry = announced(
        "2601.90001", "new", r"G\"odel Drafts", "If $a&lt;b$, a &lt;pad&gt; helps.", more
    )
    [item] = read(rss(entry), "a.rss").items
    assert (item.title, item.authors) == ("Gödel Drafts", "René Example, Bo Sample")
    assert (item.summary, item.venue) == ("If $a<b$, a <pad> helps.", "Drafts Quarterly 4")


@pytest.mark.parametrize(
    ("kind", "published", "is_replacement"),
    [
        ("new", "2026-01-08", False),
        ("cross", "", False),
        ("replace", "", True),
        ("replace-cross", "", True),
    ],
)
def test_only_a_new_paper_has_the_date_of_its_announcement(read, kind, published, is_replacement):
    [item] = read(rss(announced("2203.90001", kind)), "a.rss").items
    assert (item.published, item.is_replacement) == (published, is_replacement)
    assert [quote.text for quote in item.quotes] == ["We page drafts."]


def test_the_comments_of_arxivs_mail(read):
    text = listed(
        "2601.90001", "Date: Thu, 8 Jan 2026 10:00:00 GMT", r"G\"odel", "To appear at SOSP 2026"
    )
    text += listed("2203.90002", "replaced with revised version Thu, 8 Jan 2026", "Birch", NOTICE)
    new, old = read(text, "a.txt").items
    assert (new.title, new.venue, new.is_replacement, new.withdrawal) == (
        "Gödel",
        "SOSP 2026",
        False,
        "",
    )
    assert (old.published, old.is_replacement, old.withdrawal) == ("", True, NOTICE)


def test_a_paper_about_withdrawals_is_not_withdrawn():
    assert not withdrawal("9 pages", "We ask why a paper is withdrawn.")


def test_replacements_are_folded_unless_listed_or_withdrawn(team):
    notice = "This paper has been withdrawn by its authors."
    entries = [
        announced("2203.90001", "replace", "ColdPool: Reusing the KV Cache"),
        announced("2203.90002", "replace", "GonePool: Dropping the KV Cache", notice),
        announced("2601.90001", "replace", "A Paper of the Doc"),
        announced("2203.90003", "replace", "TwicePool: Sharing the KV Cache"),
    ]
    team.write(f"inbox/feed/{team.date}-cs.rss", rss(*entries))
    team.note("ana", ("TwicePool: Sharing the KV Cache", "- Link: arXiv:2203.90003"))
    queue = team.queue()
    assert {key: row["fold"] for key, row in queue.items()} == {
        "2203.90001": "replaced",
        "2203.90002": None,
        "2601.90001": None,
        "2203.90003": None,
    }
    assert queue["2601.90001"]["status"] == "anchored"
    assert [hint["text"] for hint in queue["2203.90002"]["hints"]] == [
        f"May be withdrawn from arXiv: {notice}"
    ]


@pytest.mark.parametrize(
    "stamp",
    ["Thu, 01 Jan 2026 06:00:00 +0800", "2026-01-01T23:30:00-08:00", "Thu, 01 Jan 26 12:00:00 GMT"],
)
def test_a_post_has_the_day_that_its_author_had(read, stamp):
    [item] = read(rss(f"<title>Alder</title><pubDate>{stamp}</pubDate>"), "a.rss").items
    assert item.published == "2026-01-01"


@pytest.mark.parametrize(
    "title", ["Q&A on drafts", "Q&amp;A on drafts", "<![CDATA[Q&A on drafts]]>"]
)
def test_an_ampersand_in_a_feed(read, title):
    note = read(rss(f"<title>{title}</title><link>https://example.org/?a=1&b=2</link>"), "a.rss")
    [item] = note.items
    assert (item.title, item.links) == ("Q&A on drafts", ("https://example.org/?a=1&b=2",))


@pytest.mark.parametrize(
    ("written", "delsp", "title"),
    [
        ("Alder: Paged \nDrafts", "no", "Alder: Paged Drafts"),
        ("按页保存 \n草稿", "yes", "按页保存草稿"),
    ],
)
def test_the_soft_breaks_of_a_flowed_mail(read, written, delsp, title):
    text = f"## {written}\n- Link: arXiv:2601.90001\n"
    [item] = read(mail(text, params={"format": "flowed", "delsp": delsp}), "a.eml").items
    assert (item.title, item.ids) == (title, ("2601.90001",))


def test_the_footer_of_a_newsletter_takes_no_articles_place(read):
    titles = ["Alder: Paged Drafts", "Birch: Trees of Drafts", "Cedar: Drafts That Last"]
    page = "".join(
        f'<h3><a href="https://example.org/{title[:5]}">{title}</a></h3><p>It is quick.</p>'
        for title in titles
    )
    page += '<p><a href="https://example.org/leave?u=1">Unsubscribe</a></p>'
    assert [item.title for item in read(mail(page, subtype="html"), "a.eml").items] == titles


def test_a_scholar_alert_links_to_the_paper(read):
    address = "https://scholar.google.com/scholar_url?url=https://example.org/alder&amp;hl=en"
    [item] = read(f'<h3><a href="{address}">Alder: Paged Drafts</a></h3>', "a.html").items
    assert item.urls == ("https://example.org/alder",)


@pytest.mark.parametrize("version", ["", "v2"])
def test_the_title_of_arxivs_page_loses_its_id(read, version):
    line = f"- [[2601.90001{version}] Alder: Paged Drafts](https://arxiv.org/abs/2601.90001)\n"
    assert [item.title for item in read(line).items] == ["Alder: Paged Drafts"]
