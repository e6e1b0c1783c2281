"""Our decoder, with its folded rows, against CRFsuite on the same model."""

import math
from random import Random

import pytest

from tomn.learn.decoder import Decoder
from tomn.learn.fit import Example, Optimizer, fit_crf, weights_of
from tomn.learn.templates import PAD, Templates
from tomn.recognizer.features import Features
from tomn.text.fold import fold
from tomn.text.tokens import Tokens
from tomn.training.corpus import load_corpus
from tomn.training.settings import Settings
from tomn.training.train import prepare


def assert_agreement(crf, weights, decoder, example, codes):
    scores = decoder.scores(codes)
    attributes = example.attributes()
    assert [weights.labels[label] for label in decoder.best_labels(scores)] == crf.predict_single(attributes)
    expected = [token[label] for token in crf.predict_marginals_single(attributes) for label in weights.labels]
    # CRFsuite reports each weight to six decimals, and a token sums some dozens of them.
    assert list(decoder.marginals(scores)) == pytest.approx(expected, abs=1e-5)


def test_labels_and_marginals_agree_on_text_that_was_not_trained_on():
    documents = load_corpus("sample").documents
    design, examples = prepare(documents[::2], Settings())
    crf = fit_crf(examples, Optimizer(), lambda iteration: None)
    weights, features = weights_of(crf), Features(design)
    assert weights.labels == ["M", "N", "O", "T"]
    for document in documents[1::2]:
        decoder = Decoder(features.templates, weights, document.domain, features.implied)
        codes = features.encode(Tokens(fold(document.text), 0, len(document.text), features.lexicon), document.text)
        example = Example(features.templates.features(codes), [], document.domain)
        assert_agreement(crf, weights, decoder, example, codes)


@pytest.mark.parametrize("label_count", [2, 7])
def test_any_number_of_labels_is_decoded(label_count):
    random = Random(label_count)
    templates = Templates(["a[-1]", "a[0]", "a[0] a[+2]"], {"a": 12})
    sequences = []
    for _ in range(60):
        symbols = [random.randrange(1, 12) for _ in range(random.randrange(1, 15))]
        codes = templates.blank(len(symbols))
        for position, symbol in enumerate(symbols):
            codes[PAD + position] = symbol
        labels = [str((symbol + random.randrange(2)) % label_count) for symbol in symbols]
        sequences.append((Example(templates.features(codes), labels), codes))
    crf = fit_crf([example for example, _ in sequences], Optimizer(), lambda iteration: None)
    weights = weights_of(crf)
    for example, codes in sequences:
        assert_agreement(crf, weights, Decoder(templates, weights, "", {}), example, codes)


def test_the_probability_of_a_labelling_agrees():
    design, examples = prepare(load_corpus("sample").documents[:10], Settings())
    crf = fit_crf(examples, Optimizer(), lambda iteration: None)
    weights, features = weights_of(crf), Features(design)
    decoder = Decoder(features.templates, weights, "", features.implied)
    text = "left two weeks ago"
    codes = features.encode(Tokens(text, 0, len(text), features.lexicon), text)
    crf.tagger_.set(Example(features.templates.features(codes), []).attributes())
    for labels in ("ONTM", "OOTO", "TMNO"):
        ours = decoder.log_probability(decoder.scores(codes), [weights.labels.index(label) for label in labels])
        assert ours == pytest.approx(math.log(crf.tagger_.probability(list(labels))), abs=1e-4)
