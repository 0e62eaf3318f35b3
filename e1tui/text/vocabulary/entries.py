"""The words by which the parts of a paper list's entry are told."""

from e1tui.text.vocabulary.listing import listed

WORDS: dict[str, tuple[str, ...]] = {
    # The name of a column, a labelled line or a link
    "venue_columns": listed(
        "会议, 期刊, 发表, venue, venues, conference, journal, publication, pub, publisher, "
        "published in, published at, conf"
    ),
    "code_columns": listed(
        "代码, 仓库, 源码, 开源, code, codes, github, repo, repository, implementation, pytorch, "
        "tensorflow, star, stars"
    ),
    "project_columns": listed("主页, 项目, 官网, project, website, homepage, page, web, site"),
    "other_links": listed(
        "数据集, 模型, 笔记, 解读, 视频, 博客, data, dataset, datasets, model, models, weights, "
        "demo, slides, video, talk, poster, blog, note, notes, bib, bibtex, leaderboard"
    ),
    # A quoted phrase that opens with one of these, or has an author's "we", is no entry's words.
    "pointing_back": listed(
        "其, 它, 该, 这, 那, 此, 他, 她, 上述, 前者, 后者, 但, 而, 不过, 更, "
        "因此, 所以, 另, 同时, 也, 还, "
        "it, its, this, that, these, those, they, their, he, she, such, but, however, also, so"
    ),
    "this_work": listed("该论文, 该工作, 该研究, 该文, 这篇, this paper, this work, this study"),
    "first_person": listed("我, 笔者, we, our, ours, my, i'm, i think"),
    "preprints": listed("arxiv preprint, arxiv, preprint, corr, 预印本"),
    # Any other venue is told by the date that follows it.
    "venues": listed(
        "aaai, aamas, accv, acl, acm mm, aistats, asplos, atc, bmvc, ccs, cikm, coling, colm, "
        "colt, corl, cvpr, eacl, ecai, eccv, emnlp, eurosys, fse, hpca, icassp, iccv, icde, icdm, "
        "icip, iclr, icme, icml, icra, icse, ijcai, ijcv, interspeech, iros, isca, jmlr, kdd, "
        "miccai, mlsys, naacl, ndss, neurips, nips, nsdi, osdi, ra-l, recsys, rss, sigcomm, "
        "siggraph, siggraph asia, sigir, sigmod, sosp, tacl, tcsvt, tip, tkde, tmlr, tmm, tnnls, "
        "tog, tpami, uai, vldb, wacv, wsdm, www, 3dv"
    ),
}
