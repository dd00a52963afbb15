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
