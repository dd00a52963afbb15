# The page's examples. All are invented, model-written and model-labelled.
facts:
  A product:
    table:
      - [Tarn Kettle, manufacturer, Amsel Works]
      - [Tarn Kettle, capacity, 1.2 litres]
      - [Tarn Kettle, price, £34]
      - [Tarn Kettle, dishwasher safe, "no"]
      - [Amsel Works, founding date, 1961-04]
  A person:
    table:
      - [Inês Dorr, occupation, architect]
      - [Inês Dorr, birth date, "1861-05-02"]
      - [Inês Dorr, birth place, Porto]
      - [Inês Dorr, designed, Skarvø Light]
      - [Skarvø Light, height, 31 metres]
  A spreadsheet:
    source: Paste
    subject: Hotel
    pasted: |
      Hotel,Location,Number of rooms,Price (EUR),Has pool
      Hotel Alder,Dunlow,42,110,yes
      Ferry Inn,Port Amsel,12,75,no
      Casa Lume,Tavira,8,140,yes
      Larch Lodge,Fellside,26,95,no
      Hotel Meridian,Ghent,180,165,yes
      Quay House,Port Amsel,5,60,no
  An RDF graph:
    source: Paste
    pasted: |
      @prefix ex: <http://example.org/> .

      ex:Tallow_Hall a ex:ConcertHall ;
          ex:location ex:Dunlow ;
          ex:architect ex:Ola_Brekke ;
          ex:numberOfSeats 640 .
      ex:Ola_Brekke ex:birthPlace ex:Bergen .

texts:
  A careless advert:
    table:
      - [Petrel 40, manufacturer, Brekke Outdoor]
      - [Petrel 40, weight, 1.2 kg]
      - [Petrel 40, waterproof, "no"]
      - [Petrel 40, price, €119]
    text: >-
      The Petrel 40 is made by Brekke Outdoor and weighs 1.2 kg. It is waterproof. It won a design award in 2023.
  A wrong dose:
    table:
      - [Velorin, treats, hay fever]
      - [Velorin, daily dose, 10 mg]
      - [Velorin, side effect, drowsiness]
    text: Velorin treats hay fever. The daily dose is 100 mg. Drowsiness is a side effect.
  A faithful report:
    table:
      - [Dunlow Rovers, coach, Mirela Sand]
      - [Dunlow Rovers, home ground, Mill Park]
      - [Mill Park, capacity, "4200"]
    text: Mirela Sand coaches Dunlow Rovers. Their home ground is Mill Park, which has a capacity of 4,200.

trees:
  A shallow tree:
    track: shallow
    language: en
    tree: |
      1   loaf       _  NOUN   NN   Number=Sing                        4  obj    _  _
      2   the        _  DET    DT   Definite=Def|PronType=Art          7  det    _  _
      3   to         _  ADP    IN   _                                  9  case   _  _
      4   sell       _  VERB   VBZ  Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin  0  root  _  _
      5   warm       _  ADJ    JJ   Degree=Pos                         1  amod   _  _
      6   .          _  PUNCT  .    lin=+1                             4  punct  _  _
      7   baker      _  NOUN   NN   Number=Sing                        4  nsubj  _  _
      8   a          _  DET    DT   Definite=Ind|PronType=Art          1  det    _  _
      9   child      _  NOUN   NN   Number=Sing                        4  obl    _  _
      10  this       _  DET    DT   Number=Sing|PronType=Dem           9  det    _  _
  A deep tree:
    track: deep
    language: en
    tree: |
      1  bridge    _  NOUN  _  Definite=Def|Number=Sing   3  A2     _  _
      2  old       _  ADJ   _  Degree=Pos                 1  A1INV  _  _
      3  repair    _  VERB  _  ClauseType=Dec|Tense=Past  0  ROOT   _  _
      4  engineer  _  NOUN  _  Definite=Ind|Number=Sing   3  A1     _  _
      5  quickly   _  ADV   _  _                          3  A1INV  _  _
  A UD question:
    track: shallow
    language: en
    tree: |
      1  When    when    ADV    WRB  PronType=Int                      6  advmod    _  _
      2  did     do      AUX    VBD  Mood=Ind|Tense=Past|VerbForm=Fin  6  aux       _  _
      3  the     the     DET    DT   Definite=Def|PronType=Art         5  det       _  _
      4  last    last    ADJ    JJ   Degree=Pos                        5  amod      _  _
      5  train   train   NOUN   NN   Number=Sing                       6  nsubj     _  _
      6  leave   leave   VERB   VB   VerbForm=Inf                      0  root      _  _
      7  Dunlow  Dunlow  PROPN  NNP  Number=Sing                       6  obj       _  _
      8  ?       ?       PUNCT  .    _                                 6  punct     _  _
  A French tree:
    track: shallow
    language: fr
    tree: |
      1  pomme    _  NOUN   _  Gender=Fem|Number=Plur                             4  obj    _  _
      2  le       _  DET    _  Definite=Def|Gender=Masc|Number=Sing|PronType=Art  6  det    _  _
      3  rouge    _  ADJ    _  Gender=Fem|Number=Plur                             1  amod   _  _
      4  vendre   _  VERB   _  Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin  0  root  _  _
      5  .        _  PUNCT  _  lin=+1                                             4  punct  _  _
      6  épicier  _  NOUN   _  Gender=Masc|Number=Sing                            4  nsubj  _  _
      7  un       _  DET    _  Definite=Ind|Gender=Fem|Number=Plur|PronType=Art   1  det    _  _
