"""The page of `tomn.page`, as an output format."""

from tomn.formats.writing import Writer, joined
from tomn.page.render import TAIL, head, section_of

WRITER = Writer(lambda document, _: section_of(document), joined(head(), "", TAIL))
