import json
import pickle
from dataclasses import asdict
from itertools import permutations

import pytest
from support.looks import example
from support.sign_ins import FINNISH, as_page, screen_of, sign_in

import pagegrain as pg

NOTE = "Moorings, tide alerts and harbour dues, wherever you anchor."


def shared(comparison):
    return {evidence.kind: evidence.shared for evidence in comparison.evidence if evidence.kind != "form"}


def forms(comparison):
    return [(evidence.shared, evidence.detail) for evidence in comparison.evidence if evidence.kind == "form"]


def quayside(**changes):
    return sign_in(**{"name": "Quayside", "colour": "#0a7d6b", "logo": "Q", "note": NOTE} | changes)


@pytest.mark.parametrize(
    "pages",
    [
        [{"name": "Quayside"}, {"name": "Ledgerly"}, {}],
        [{"name": "Quayside", "words": FINNISH}, {"name": "Ledgerly", "words": FINNISH}, {"words": FINNISH}],
        [{"name": name, "logo": name[0], "colour": "#0a7d6b"} for name in ("Quayside", "Ledgerly")],
    ],
    ids=["plain", "in a language with no stock words", "one colour, and a letter on a disc"],
)
def test_unrelated_sign_in_pages_are_alike_and_no_copies(pages):
    results = [pg.compare(sign_in(**a), sign_in(**b)) for a, b in permutations(pages, 2)]

    assert {(result.similar, result.copy) for result in results} == {(True, False)}


def test_a_copy_is_told_by_all_that_is_rare_and_by_where_its_form_sends():
    result = pg.compare(
        quayside(), quayside(action="http://collector.example/in.php", note=f"Act now! {NOTE}")
    )

    assert (result.copy, shared(result)) == (
        True,
        {"logo": True, "name": True, "colours": True, "wording": True},
    )
    assert forms(result) == [
        (True, "The reference's form with 2 fields, one a password, sends to /session (POST)."),
        (
            False,
            "The other page's form with 2 fields, one a password, sends to http://collector.example/in.php "
            "(POST, not encrypted).",
        ),
    ]


def test_a_copy_that_misspells_the_name_is_told_by_the_rest():
    result = pg.compare(quayside(), quayside(name="Quaysíde"))

    assert (result.copy, shared(result)["name"]) == (True, False)


def test_a_copy_by_eye_is_one_and_a_page_in_another_style_is_none():
    assert [pg.compare(example("bank"), example(name)).copy for name in ("suspect", "restyled")] == [
        True,
        False,
    ]


def test_a_page_with_nothing_rare_is_a_copy_only_of_itself():
    assert shared(result := pg.compare(sign_in(), sign_in())) == {"detail": True}
    assert result.copy


def test_the_name_is_looked_for_in_a_picture():
    own, other = (
        pg.compare(sign_in("Quayside"), as_page(screen_of(sign_in(name))))
        for name in ("Quayside", "Ledgerly")
    )

    assert [(result.similar, result.copy, shared(result)["name"]) for result in (own, other)] == [
        (True, True, True),
        (True, False, False),
    ]


def test_two_pictures_are_copies_only_if_their_detail_agrees():
    quay, ledger = screen_of(sign_in("Quayside")), screen_of(sign_in("Ledgerly"))

    assert pg.compare(as_page(quay), as_page(quay.resize((1200, 750)), quality=60)).copy
    assert not pg.compare(as_page(quay), as_page(ledger)).copy


def test_a_comparison_keeps_its_evidence_when_pickled_and_stays_plain_as_a_dict():
    comparison = pg.compare(quayside(), quayside())

    assert pickle.loads(pickle.dumps(comparison)).evidence == comparison.evidence != ()
    assert json.loads(json.dumps(asdict(comparison)))["score"] == 1
