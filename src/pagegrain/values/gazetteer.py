"""Common words within values that tell a person from a place or a company."""

_WORDS = {
    "author": """james john robert michael william david richard joseph thomas charles chris christopher
        daniel matthew matt anthony mark paul steven steve andrew kenneth kevin brian george edward jason
        jeff ryan eric stephen jonathan scott ben benjamin sam alex alexander patrick jack peter adam nick
        tom tim mike dan joe jim bob bill tony greg ian simon martin mary patricia jennifer linda
        elizabeth barbara susan jessica sarah sara karen nancy lisa emily michelle laura amy anna rebecca
        emma rachel maria julia kate katie hannah lauren jane claire anne ann hans klaus wolfgang jürgen
        stefan andreas markus sabine jean pierre marie michel philippe nicolas sophie josé juan carlos
        luis miguel ana marco giuseppe luca jan ivan dmitry sergey olga wei li wang zhang chen liu kim lee
        park mohammed ahmed ali smith johnson williams brown jones miller davis wilson taylor müller
        schmidt garcía martínez dr prof mr mrs jr""",
    "location": """usa us uk united states kingdom canada australia germany deutschland france spain
        españa italy italia netherlands poland india china japan brazil brasil mexico méxico ireland
        switzerland austria sweden europe emea worldwide remote anywhere london paris berlin madrid
        barcelona rome roma milano amsterdam vienna wien münchen munich hamburg köln frankfurt zürich
        praha prague warszawa istanbul moscow москва tokyo delhi mumbai bengaluru bangalore singapore
        dubai cairo nairobi sydney melbourne toronto vancouver york boston chicago seattle austin
        francisco angeles washington california texas florida ca ny tx fl wa il ma nj pa ga nc va co az
        street st road rd avenue ave lane ln drive blvd way square straße strasse str weg platz rue calle
        avenida av rua via ul ул county district city north south east west san hall room library center
        centre building floor campus""",
    "company": """inc ltd llc llp gmbh ag kg sa sas srl bv ab oy plc corp corporation company group
        holding limited pvt partners technologies solutions systems services labs consulting bank
        immobilien realty properties press books publishing verlag media ооо 株式会社 有限公司""",
    "category": """full part contract permanent temporary internship freelance hybrid vollzeit teilzeit
        cdi cdd""",
}
SORT_OF = {word: sort for sort, words in _WORDS.items() for word in words.split()}
