"""Which corrections are kept, with a copy editor whose corrections are given."""

import pytest

from nlg_recipes.decoding.copy_editor import CopyEdit
from nlg_recipes.languages import triple_language
from nlg_recipes.pipelines.copy_editing import write_copy_edited
from nlg_recipes.triples.facts import read_facts
from nlg_recipes.triples.triple import Triple

ENGLISH = triple_language()
A, B = read_facts([Triple("Ola", "knows", "Ann"), Triple("Siv", "trusts", "Bo")], ENGLISH)


@pytest.mark.parametrize(
    ("edits", "text", "step", "reads"),
    [
        ([("Ola knows Ann.", 0), ("Siv trusts Bo.", 0)], "Ola knows Ann. Siv trusts Bo.", "model", 0),
        ([("Right.", 0), ("Fine.", 1)], "Right. Fine.", "candidate", 1),
        ([("Right.", 0), ("Siv trusts Bo.", None)], "Right. Siv trusts Bo.", "sentences", 1),
        ([("Ola knows Ann.", 0), ("Wrong.", 0)], "Ola knows Ann. Siv trusts Bo.", "sentences", 1),
        ([("Wrong.", 0), ("Right.", 0)], "Ola knows Ann. Right.", "sentences", 3),
        ([("Wrong.", 0), ("Wrong.", 0)], "Ola knows Ann. Siv trusts Bo.", "draft", 3),
    ],
)
def test_only_a_failed_correction_gives_way_to_its_draft(edits, text, step, reads):
    read = []

    def is_faithful(pairs):
        read.extend(pairs)
        return ["Wrong" not in candidate for _, candidate in pairs]

    written = write_copy_edited([[[A], [B]]], lambda _: [CopyEdit(*edit) for edit in edits], is_faithful, ENGLISH)
    assert (written, len(read)) == ([(text, step)], reads)
