"""What the card of a surface realizer says."""

from typing import Any

from nlg_recipes.corpora.treebanks import FRENCH
from nlg_recipes.hub.card_parts import Parts, Result, method
from nlg_recipes.hub.published import PAPER, PUBLISHED_BLEU, TREEBANKS
from nlg_recipes.languages import language_name
from nlg_recipes.markdown import escape, table

_NAMES = FRENCH | TREEBANKS
_TASKS = {
    "shallow": "an unordered tree of lemmas (the shallow track of SR'19 and SR'20)",
    "deep": "a tree of content words in predicate-argument relations (the deep track of SR'19 and SR'20)",
}
_PYTHON = """\
from nlg_recipes import Realizer, read_trees

print(Realizer.from_pretrained("MODEL")(read_trees("trees.conllu")))"""


def tree_parts(results: dict[str, Any]) -> Parts:
    track, reports = results["track"], sorted(results["scores"].items())
    language = results.get("language", "en")
    return Parts(
        title=f"{escape(language_name(language))} surface realizer, {track} track",
        task=f"Surface realization ({track})",
        tags=["surface-realization", "universal-dependencies"],
        summary=f"Writes the sentence for {_TASKS[track]}. It reads the `{results['config']['input_format']}` input "
        "format of nlg-recipes.",
        command="nlg realize trees.conllu --model MODEL",
        python=_PYTHON,
        scores=[_scores(split, report, track, language) for split, report in reports],
        entries=[
            Result(
                report["dataset"],
                _NAMES.get(name, name),
                split,
                {metric: scores[metric] for metric in ("bleu", "nist", "dist")},
                f"{track}-{name}",
            )
            for split, report in reports
            for name, scores in report["treebanks"].items()
        ],
        limits=_limits(results, language),
    )


def _scores(split: str, report: dict[str, Any], track: str, language: str) -> str:
    treebanks = report["treebanks"]
    rows = [
        [
            _NAMES.get(name, name),
            f"{scores['sentences']:,}" + ("" if scores["sentences"] == scores["of"] else f" of {scores['of']:,}"),
            *(f"{scores[metric]:.2f}" for metric in ("bleu", "nist", "dist", "draft_bleu")),
            str(scores["incomplete"]),
        ]
        for name, scores in treebanks.items()
    ]
    header = ["treebank", "sentences", "BLEU", "NIST", "DIST", "BLEU with `--fast`", "lacking a word"]
    parts = [
        f"### {escape(split.capitalize())}",
        table(header, rows),
        method(report),
    ]
    shared = [name for name, scores in treebanks.items() if name in TREEBANKS and scores["sentences"] == scores["of"]]
    if split == "test" and shared and language == "en":
        rows = [["this checkpoint", *(f"{treebanks[name]['bleu']:.2f}" for name in shared)]]
        for system, bleu in PUBLISHED_BLEU[track].items():
            rows.append([f"{system} (published)", *(f"{bleu[n]:.2f}" if n in bleu else "" for n in shared)])
        parts += [
            table(["test BLEU", *(TREEBANKS[name] for name in shared)], rows),
            f"The published figures are those in {PAPER}. Its models are BART-large with all weights trained, "
            "one for each treebank, read the `indexed` format and decode without constraints.",
        ]
    return "\n\n".join(parts)


def _limits(results: dict[str, Any], language: str) -> str:
    if results["constrained"]:
        check = "Every node is written exactly once, but its place and its form can be wrong."
    else:
        check = "Decoding is free, so words can be added or lost. A lost word of the tree is reported."
    limits = f"{escape(language_name(language))} only, one sentence at a time. {check}"
    learnt = {config.partition("-")[2] for config in results["config"]["configs"]}
    scored = {name for report in results["scores"].values() for name in report["treebanks"]}
    if unseen := [escape(_NAMES.get(name, name)) for name in sorted(scored - learnt)]:
        limits += f" Out of domain, with no sentence in this run's training data: {', '.join(unseen)}."
    return f"{limits} BLEU counts a correct variant as an error too."
