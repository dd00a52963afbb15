"""Closed classes of words."""

QUESTION_WORDS = frozenset({"who", "whom", "whose", "what", "which", "where", "when", "why", "how", "whatever"})

# What a deep tree drops.
FUNCTION_WORDS = """
    a an the that which who whom whose what where when why whether if it there how
    am is are was were be been being have has had having do does did get gets got getting ought ca wo ai na ta
    can could may might must shall should will would 's 're 'm 've 'd 'll ’s ’re ’m ’ve ’d ’ll s m ve ll
    aboard about above according across after against along alongside amid amidst among amongst around as at atop
    because before behind below beneath beside besides between beyond but by circa concerning considering despite
    down due during except excluding following for from in including inside into like near next of off on onto
    opposite out outside over past per plus regarding round since than through throughout till to toward towards
    under underneath unlike until unto up upon versus via vs vs. with within without notwithstanding w w/ @
    . , ; : ! ? ' " ` ‘ ’ “ ” ( ) -LSB- -RSB- -STAR- < > / - -- --- – — .. ... .... … !! !!! ?? ??? ?! & | ~ # =
""".split()  # noqa: SIM905 (a list would take 200 lines)
_CLOSED_CLASS = """a an the this that these those some any no all both each every either neither another such half
    i me my mine you your yours he him his she her hers it its we us our ours they them their theirs one there
    myself yourself himself herself itself ourselves themselves who whom whose what which whatever whoever
    something anything nothing everything someone anyone everyone somebody anybody nobody everybody none
    be am is are was were been being have has had do does did get can could may might must shall should will would
    and or but nor yet plus if as because since although though while whether unless until till once so than when
    of in to for with on at by from about into onto over under after before between among through throughout during
    without within against around across along behind beyond above below near off out up down upon toward towards
    like per via despite except inside outside beside"""
CLOSED_CLASS = frozenset(_CLOSED_CLASS.split())
