"""tomn corpus"""

from argparse import ArgumentParser, Namespace
from itertools import groupby
from pathlib import Path

from tomn.cli.console import refuse_to_overwrite, say
from tomn.cli.options import CORPUS_HELP, add_report, report
from tomn.errors import SettingError
from tomn.formats.writers import WRITERS, output_format, write_rendered, writer_of
from tomn.formats.writing import WriteOptions
from tomn.recognizer.schemes import SCHEMES
from tomn.text.layout import aligned
from tomn.training.corpus import documents_of, load_whole, own_corpora
from tomn.training.dialogue_corpus import OWN as OWN_DIALOGUES
from tomn.training.fetch import GITHUB, fetch
from tomn.training.manifest import corpora_named, download_cache, local_copy, public_corpora


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    actions.add_parser("list", help="show the known corpora, and where each is").set_defaults(action=_list)
    fetching = actions.add_parser("fetch", help="download public corpora, and check them")
    fetching.set_defaults(action=_fetch)
    fetching.add_argument("names", nargs="*", metavar="NAME", help="with none, all of them")
    fetching.add_argument("--to", type=Path, metavar="FOLDER", help="by default, the download cache")
    fetching.add_argument("--mirror", default=GITHUB, metavar="URL", help="a server with GitHub's archive paths")
    stats = actions.add_parser("stats", help="count a corpus, and measure the two findings of the TOMN study")
    stats.set_defaults(action=_stats)
    stats.add_argument("corpora", nargs="+", metavar="CORPUS", help=CORPUS_HELP)
    add_report(stats)
    convert = actions.add_parser("convert", help="write a corpus in another format")
    convert.set_defaults(action=_convert)
    convert.add_argument("corpora", nargs="+", metavar="CORPUS", help=CORPUS_HELP)
    convert.add_argument("--format", choices=WRITERS, help="by default that of the extension of -o, else table")
    convert.add_argument("--scheme", choices=SCHEMES, default="tomn", help="the labels of CoNLL output")
    convert.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here, not to standard output")


def run(options: Namespace) -> None:
    options.action(options)


def _list(options: Namespace) -> None:
    rows: list[tuple[str, ...]] = [("name", "use", "domain", "what", "where")]
    for corpus in public_corpora().values():
        rows.append((corpus.name, corpus.use, corpus.domain, corpus.about, str(local_copy(corpus) or "not fetched")))
    for name in [*own_corpora(), *OWN_DIALOGUES]:
        use = "test" if name.endswith("-test") else "train"
        domain = "dialogue" if name in OWN_DIALOGUES else "assistant" if "commands" in name else "several"
        rows.append((name, use, domain, "tomn's own, model-labelled", "installed"))
    print(aligned(rows, right=range(0)), end="")


def _stats(options: Namespace) -> None:
    from tomn.evaluation.statistics import corpus_statistics

    refuse_to_overwrite(options.output, [Path(name) for name in options.corpora])
    report(corpus_statistics([load_whole(name) for name in options.corpora]), options)


def _convert(options: Namespace) -> None:
    refuse_to_overwrite(options.output, [Path(name) for name in options.corpora])
    form, settings = output_format(options.output, options.format), WriteOptions(True, options.scheme)
    corpora = [load_whole(name) for name in options.corpora]
    for malformed in (one for corpus in corpora for one in corpus.malformed):
        say(f"Left out, as no TIMEX3 value: {malformed}")
    documents = documents_of(corpora)
    write_rendered((writer_of(form).render(document, settings) for document in documents), options.output, form)


def _fetch(options: Namespace) -> None:
    for name in options.names:
        if not corpora_named(name):
            raise SettingError(f"no public corpus is called {name!r}. 'tomn corpus list' shows the names.")
    root = options.to or download_cache()
    named = {corpus.name for name in options.names for corpus in corpora_named(name)} or set(public_corpora())
    missing = []
    for corpus in public_corpora().values():
        if corpus.name in named and (root / corpus.folder).is_dir():
            print(f"{corpus.name} is already in {root / corpus.folder}")
        elif corpus.name in named and corpus.selection:
            say(f"{corpus.name} cannot be fetched. {corpus.how_to_get()}")
        elif corpus.name in named:
            missing.append(corpus)
    for _, group in groupby(sorted(missing, key=lambda corpus: corpus.commit), lambda corpus: corpus.commit):
        corpora = list(group)
        say(f"Downloading {corpora[0].repository}")
        fetch(corpora, root, options.mirror)
        for corpus in corpora:
            print(f"{corpus.name} is in {root / corpus.name}. Credit: {corpus.credit}")
