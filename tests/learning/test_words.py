"""Which rows make one word, and where a model finds that word."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import polyseme


def train(data):
    return polyseme.train(data, "combination")


def found(model, text):
    return [tag.text for tag in model.tag(text)]


def lemmas(model):
    return sorted(word.lemma for word in model.words)


@pytest.mark.parametrize(
    ("forms", "expected"),
    [
        ("crane Cranes CRANE", ["crane"]),
        ("served serving", ["serve"]),
        ("mouse mice harder hard", ["hard", "mouse"]),
        ("stared", ["stare"]),
        ("florbit florbits", ["florbit"]),
        ("CD CDs mRNA", ["CD", "mRNA"]),
        ("boss bass", ["bass", "boss"]),
    ],
)
def test_english_inflections_are_one_word(marked, forms, expected):
    assert (
        lemmas(train(marked(*(f"a: and the [{form}] is here" for form in forms.split()))))
        == expected
    )


def test_capitals_with_labels_of_their_own_are_another_word(marked):
    model = train(marked("illness: he has [AIDS]", "device: the hearing [aids]"))
    assert [tag.label for tag in model.tag("AIDS, aids, Aid")] == ["illness", "device", "device"]


def test_a_plural_is_not_taken_for_the_name_that_it_spells(marked):
    model = train(marked("a: the [banks] lend", "b: the red planet, [Mars]"))
    assert found(model, "A bank on Mars would mar it.") == ["bank", "Mars"]


def test_an_acronym_matches_by_case(marked):
    model = train(marked("country: the [US] voted", "illness: people with [AIDS]"))
    assert found(model, "She aids us.") == []
    assert found(model, "Us? The US's fight against AIDS.") == ["US", "AIDS"]


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        ("a: The [file] is on the desk", ["files", "File"]),
        ("a: They will [file] the papers", ["files", "filed", "File", "filing"]),
        ("file%2:32:00::: The [file] is on the desk", ["files", "filed", "File", "filing"]),
    ],
)
def test_other_inflections_are_of_the_same_part_of_speech(marked, example, expected):
    assert found(train(marked(example)), "files filed File filing profile") == expected


def test_a_given_part_of_speech_keeps_words_apart(marked):
    nouns = marked("n: the [file] is lost", lemma="file", pos="NOUN")
    verbs = marked("v: we [file] the report", lemma="file", pos="VERB")
    tags = train(nouns + verbs).tag("They file a file, and filed it.")
    assert [(tag.label, tag.pos) for tag in tags] == [("v", "VERB"), ("n", "NOUN"), ("v", "VERB")]


def test_the_longest_term_wins_across_hyphens_and_line_ends(marked):
    model = train(
        marked("a: the [pool] of cars", "b: the [swimming pool]", "c: we [called off] it")
    )
    text = "Swimming-pools, a swimming\r\npool, pools; swimming\n\npool. He calls off the match."
    assert found(model, text) == [
        "Swimming-pools",
        "swimming\r\npool",
        "pools",
        "pool",
        "calls off",
    ]


@pytest.mark.parametrize("term", ["IL-2", "C++", "U.S.", "x-ray", "o'clock", "T cell", ".NET"])
def test_a_term_with_punctuation_is_found(marked, term):
    assert found(train(marked(f"a: of the [{term}] here")), f"See ({term}), or not.") == [term]


def test_nothing_is_found_inside_an_address(marked):
    assert found(train(marked("a: the [bank]")), "https://example.org/bank/ me@bank.com") == []


def test_another_language_is_not_inflected_as_english(marked):
    data = marked(
        "a: Compré [pan] recién hecho esta mañana", "b: Comieron [pans] según dijeron ellos"
    )
    assert lemmas(train(data)) == ["pan", "pans"]


def test_a_lemma_column_joins_the_forms_of_any_language(marked):
    data = marked("a: Ella [actúa] en el teatro", "b: El veneno [actuó] rápido", lemma="actuar")
    decomposed = "actu\u0301a"
    text = f"¿Actuó? Quiere actuar, {decomposed}; actuars"
    assert found(train(data), text) == ["Actuó", "actuar", decomposed]


@pytest.mark.parametrize(
    ("example", "text"),
    [
        ("Je mange un [avocat] mûr", "Parlez à l’avocat."),
        ("Он повернул [ключ] в замке", "Бьёт ключ, холодный."),
        ("वह [सोना] चाहता है", "यह सोना महँगा है।"),
        ("我吃了[苹果]", "他在苹果公司工作"),
    ],
)
def test_words_are_found_in_other_scripts(marked, example, text):
    [row] = marked(f"a: {example}")
    assert found(train([row]), text) == [row.form]


@given(st.lists(st.text(max_size=8), min_size=2, max_size=5))
def test_offsets_are_exact_in_any_text(crane_model, pieces):
    text = " cranes ".join(pieces)
    tags = polyseme.load(crane_model).tag(text)
    assert [text[tag.start : tag.end] for tag in tags] == ["cranes"] * (len(pieces) - 1)


def test_a_row_of_another_word_gets_no_answer(marked):
    model = train(marked("tool: the [saw] is sharp", lemma="saw"))
    rows = [*marked("the [seal]", "two [saws]"), *marked("I [saw] it", lemma="see")]
    assert [tag.label for tag in model.predict(rows)] == [None, "tool", None]
