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
