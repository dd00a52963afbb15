import pytest

from nlg_recipes import read_entries


@pytest.fixture(scope="session")
def file(tmp_path_factory):
    """Write a file whose name tells nothing of its format."""

    def write(content):
        path = tmp_path_factory.getbasetemp() / "facts"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture(scope="session")
def read(file):
    """The sets of a file's content or of a program's object, with each triple as `s | p | o`."""

    def sets(source, **options):
        entries = read_entries(file(source) if isinstance(source, str | bytes) else source, **options)
        return [[" | ".join(triple) for triple in entry.triples] for entry in entries]

    return sets
