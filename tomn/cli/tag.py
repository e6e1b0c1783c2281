"""tomn tag"""

from argparse import ArgumentParser, Namespace

from tomn.cli import documents
from tomn.cli.tagging import add_tagger, tagger_of
from tomn.cli.task import Tally, Task, silence_warning
from tomn.formats.writers import WRITERS, output_format
from tomn.formats.writing import WriteOptions
from tomn.recognizer.schemes import SCHEMES
from tomn.time.period import Period


def add_arguments(parser: ArgumentParser) -> None:
    documents.add_input(parser)
    add_tagger(parser)
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="tag each file on a Dask cluster, into a part in the folder of -o"
    )
    add = documents.add_output(parser, WRITERS).add_argument
    add("--during", metavar="PERIOD", help="keep the mentions in a period: 2024-W11 or 2024-03-01/2024-04-15")
    add("--min-confidence", type=float, default=0.0, metavar="P", help="leave out mentions whose confidence is lower")
    add("--scheme", choices=SCHEMES, default="tomn", help="the labels of CoNLL output")


def run(options: Namespace) -> None:
    tagger = tagger_of(options, options.min_confidence)
    form = (options.format or "jsonl") if options.scheduler else output_format(options.output, options.format)
    period = None if options.during is None else Period.read(options.during, options.timezone)
    task = Task(tagger, options.reference_time, period, form, WriteOptions(options.keep_text, options.scheme))
    paths, reading = documents.inputs_of(options, tagger, [options.model] if options.model else [])
    if not options.scheduler:
        documents.process(task, paths, reading, options)
        return
    from tomn.cli.cluster import run_on_cluster

    silence_warning()
    tally = Tally()
    run_on_cluster(task, paths, reading, options, tally)
    tally.close()
