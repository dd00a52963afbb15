"""lemminflect, imported without spaCy. Import it from here.

Where spaCy is installed, lemminflect imports it to register extensions that we do not use. spaCy imports torch, and
that costs seconds in commands that need no neural model.
"""

import sys


class _WithoutSpacy:
    def find_spec(self, name: str, *_: object) -> None:
        if name == "spacy":
            raise ModuleNotFoundError(name)


sys.meta_path.insert(0, _finder := _WithoutSpacy())
try:
    import lemminflect
finally:
    sys.meta_path.remove(_finder)

__all__ = ["lemminflect"]
