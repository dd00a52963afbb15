"""Invented, model-written triples and texts, and their XML."""

from xml.sax.saxutils import escape

from nlg_recipes.triples.triple import Triple

LIGHT = (
    Triple("Skarvø_Light", "location", "Port_Amsel"),
    Triple("Skarvø_Light", "completionDate", "1894-05-02"),
    Triple("Port_Amsel", "leaderName", '"Inês_Dorr & Sons"@en'),
)
LIGHT_TEXT = "Skarvø Light was finished on 2 May 1894. It stands in Port Amsel, which Inês Dorr & Sons lead."
LIGHT_PLAN = [[1], [0, 2]]
FERRY = (Triple("MV_Petrel", "length", '"41.0"(metres)'),)
FERRY_TEXT = "The MV Petrel is 41 metres long."


def entry_xml(eid, triples, texts=(), category="Building"):
    """`texts` are strings, or pairs of a text and its plan."""

    def lines(tag, chosen):
        return "".join(f"<{tag}>{escape(' | '.join(triple))}</{tag}>\n" for triple in chosen)

    def lex(text):
        if isinstance(text, str):
            return f"<lex>{escape(text)}</lex>\n"
        sentences = "".join(f"<sentence>{lines('striple', (triples[i] for i in part))}</sentence>" for part in text[1])
        return f"<lex><sortedtripleset>{sentences}</sortedtripleset><text>{escape(text[0])}</text></lex>\n"

    facts = f"<modifiedtripleset>\n{lines('mtriple', triples)}</modifiedtripleset>\n"
    return f'<entry category="{category}" eid="{eid}">\n{facts}{"".join(map(lex, texts))}</entry>\n'


def benchmark_xml(*entries):
    return f'<?xml version="1.0" encoding="utf-8"?>\n<benchmark><entries>\n{"".join(entries)}</entries></benchmark>\n'
