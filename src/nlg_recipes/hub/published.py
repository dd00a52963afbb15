"""Published test scores, which cards show beside a checkpoint's own."""

PAPER = "tables 2 and 3 of Farahnak's *Pre-training Language Models for Surface Realization*"
TREEBANKS = {"ewt": "EWT", "gum": "GUM", "lines": "LinES", "partut": "ParTUT"}

PUBLISHED_BLEU: dict[str, dict[str, dict[str, float]]] = {
    "shallow": {
        "BART-large, treebank only": {"ewt": 80.79, "gum": 71.63, "lines": 69.62, "partut": 67.84},
        "BART-large, 500K synthetic sentences": {"ewt": 84.69, "gum": 86.76, "lines": 83.18, "partut": 87.66},
        "IMS, SR'20": {"ewt": 85.67, "gum": 89.70, "lines": 85.30, "partut": 89.37},
        "ADAPT, SR'20": {"ewt": 87.50},
    },
    "deep": {
        "BART-large, treebank only": {"ewt": 64.31, "gum": 48.74, "lines": 40.61, "partut": 49.23},
        "BART-large, 500K synthetic sentences": {"ewt": 69.52, "gum": 70.19, "lines": 66.26, "partut": 71.38},
        "IMS, SR'20": {"ewt": 58.66, "gum": 53.92, "lines": 50.45, "partut": 50.11},
    },
}

PLANNING_PAPER = (
    "Eisenstadt and Elhadad's *Neural Micro-Planning for Data to Text Generation Produces more Cohesive Text*"
)
PUBLISHED_PQM = 0.838
PUBLISHED_WEBNLG_BLEU = {
    "the paper's T5, end to end": 44.44,
    "the paper's T5, teacher exposure": 47.50,
    "the organisers' T5-base": 52.57,
    "Amazon AI, the winner of WebNLG 2020": 53.98,
    "the paper's planner and realizer": 55.01,
}
