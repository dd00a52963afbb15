"""Invented, model-labelled sentences of one pattern."""

ANIMALS = ["otter", "heron", "badger", "lizard", "walrus", "beetle"]
THINGS = ["kettle", "ladder", "violin", "basket", "lantern"]


def painted(animal, thing):
    return (
        f"# sent_id = {animal}-{thing}\n"
        f"# text = The {animal} painted two {thing}s.\n"
        "1\tThe\tthe\tDET\tDT\tDefinite=Def|PronType=Art\t2\tdet\t_\t_\n"
        f"2\t{animal}\t{animal}\tNOUN\tNN\tNumber=Sing\t3\tnsubj\t_\t_\n"
        "3\tpainted\tpaint\tVERB\tVBD\tMood=Ind|Tense=Past|VerbForm=Fin\t0\troot\t_\t_\n"
        "4\ttwo\ttwo\tNUM\tCD\tNumType=Card\t5\tnummod\t_\t_\n"
        f"5\t{thing}s\t{thing}\tNOUN\tNNS\tNumber=Plur\t3\tobj\t_\tSpaceAfter=No\n"
        "6\t.\t.\tPUNCT\t.\t_\t3\tpunct\t_\t_\n\n"
    )
