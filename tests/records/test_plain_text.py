"""Lists that the tree says little about: lines, aligned text, sentences and unclosed tags."""

import pytest
from support.tables import cells

import pagegrain as pg


def test_columns_aligned_by_spaces_are_cells():
    table = pg.extract("""
      <pre>
      Station       Rain   Sky
      -----------   ----   -----------
      High Cross    12.0   Light cloud
      Nether End     0.4   Clear
      Oxlow                Thick fog
      Pike Hill    103.5   Storm
      </pre>
    """)

    assert table.columns == ["Station", "Rain", "Sky"]
    assert cells(table) == [
        ["High Cross", "12.0", "Light cloud"],
        ["Nether End", "0.4", "Clear"],
        ["Oxlow", None, "Thick fog"],
        ["Pike Hill", "103.5", "Storm"],
    ]


def test_a_header_in_plain_text_needs_no_rule_under_it():
    table = pg.extract("""
      <pre>
      RESULTS OF THE SPRING RACE

      PL  NAME          CLUB       TIME
       1  Ada Finch     Dale AC    31:02
       2  Tom Okoro     Harriers   31:40
       3  Mei Lund      Dale AC    33:15
      </pre>
    """)

    assert cells(table) == [
        ["1", "Ada Finch", "Dale AC", "31:02"],
        ["2", "Tom Okoro", "Harriers", "31:40"],
        ["3", "Mei Lund", "Dale AC", "33:15"],
    ]


def test_a_table_drawn_with_bars_loses_its_bars():
    table = pg.extract("""
      <pre>
      +--------+-------+-------+
      | Kiln   | Cone  | Hours |
      +--------+-------+-------+
      | Big    | 10    | 14    |
      | Raku   | 06    | 2     |
      | Test   | 6     | 8     |
      +--------+-------+-------+
      </pre>
    """)

    assert table.columns == ["Kiln", "Cone", "Hours"]
    assert cells(table) == [
        ["Big", "10", "14"],
        ["Raku", "06", "2"],
        ["Test", "6", "8"],
    ]


def test_columns_set_apart_by_tabs_are_cells():
    table = pg.extract("""
      <pre>
      Ana Paz\tLima\t34
      Bartolomé Quispe\tCusco\t51
      Eva Sol\tArequipa\t27
      Ciro Vega\tIca\t45
      </pre>
    """)

    assert cells(table) == [
        ["Ana Paz", "Lima", "34"],
        ["Bartolomé Quispe", "Cusco", "51"],
        ["Eva Sol", "Arequipa", "27"],
        ["Ciro Vega", "Ica", "45"],
    ]


def test_a_listing_of_files_keeps_its_links():
    table = pg.extract("""
      <pre>
      <a href="/f/maps.zip">maps.zip</a>        2021-03-04 10:15   14M
      <a href="/f/notes.txt">notes.txt</a>       2021-05-19 08:02   3K
      <a href="/f/survey.csv">survey.csv</a>      2022-01-30 17:44   220K
      </pre>
    """)

    assert cells(table) == [
        ["maps.zip", "/f/maps.zip", "2021-03-04 10:15", "14M"],
        ["notes.txt", "/f/notes.txt", "2021-05-19 08:02", "3K"],
        ["survey.csv", "/f/survey.csv", "2022-01-30 17:44", "220K"],
    ]


def test_each_line_between_breaks_is_a_record():
    table = pg.extract("""
      <p><b>Minutes</b><br>
      3 May 2020 - <a href="a.pdf">The new roof</a> 40 kB<br>
      7 June 2020 - <a href="b.pdf">Summer fair</a> 65 kB<br>
      5 July 2020 - <a href="c.pdf">Drains again</a> 38 kB<br>
      2 August 2020 - <a href="d.pdf">Accounts</a> 91 kB</p>
    """)

    assert cells(table) == [
        ["3 May 2020", "The new roof", "a.pdf", "40 kB"],
        ["7 June 2020", "Summer fair", "b.pdf", "65 kB"],
        ["5 July 2020", "Drains again", "c.pdf", "38 kB"],
        ["2 August 2020", "Accounts", "d.pdf", "91 kB"],
    ]


def test_lines_of_bare_text_are_cut_at_their_separator():
    table = pg.extract("""
      <div>Anna Berg – Geige – 1998<br>Udo Falk – Bratsche – 2004<br>
      Ria Holm – Cello – 2011<br>Kai Lenz – Kontrabass – 2015<br></div>
    """)

    assert cells(table) == [
        ["Anna Berg", "Geige", "1998"],
        ["Udo Falk", "Bratsche", "2004"],
        ["Ria Holm", "Cello", "2011"],
        ["Kai Lenz", "Kontrabass", "2015"],
    ]


def test_blank_lines_part_records_of_several_lines():
    table = pg.extract("""
      <div><b>Mill Dental</b><br>4 Race Lane<br>0161 496 0101<br><br>
      <b>Quay Smiles</b><br>19 Dock Road<br>0161 496 0144<br><br>
      <b>Dr Amari</b><br>2 The Green<br>0161 496 0190</div>
    """)

    assert cells(table) == [
        ["Mill Dental", "4 Race Lane", "0161 496 0101"],
        ["Quay Smiles", "19 Dock Road", "0161 496 0144"],
        ["Dr Amari", "2 The Green", "0161 496 0190"],
    ]


def test_rules_part_records():
    table = pg.extract("""
      <div><b>Lost cat</b><br>Grey, answers to Moth<br><i>2 May</i><hr>
      <b>Piano for free</b><br>You must fetch it<br><i>4 May</i><hr>
      <b>Lift wanted</b><br>To town on Fridays<br><i>9 May</i><hr></div>
    """)

    assert cells(table) == [
        ["Lost cat", "Grey, answers to Moth", "2 May"],
        ["Piano for free", "You must fetch it", "4 May"],
        ["Lift wanted", "To town on Fridays", "9 May"],
    ]


def test_a_list_inside_a_sentence_is_found():
    table = pg.extract("""
      <p>The choir has sung in <a href="/ely">Ely</a> (<i>2016</i>), <a href="/wells">Wells</a> (<i>2018</i>),
      <a href="/ripon">Ripon</a> (<i>2019</i>), <a href="/truro">Truro</a> (<i>2021</i>)
      and <a href="/derby">Derby</a> (<i>2023</i>).</p>
    """)

    assert cells(table) == [
        ["Ely", "/ely", "2016"],
        ["Wells", "/wells", "2018"],
        ["Ripon", "/ripon", "2019"],
        ["Truro", "/truro", "2021"],
        ["Derby", "/derby", "2023"],
    ]


def test_tags_in_upper_case_need_no_closing():
    table = pg.extract("""
      <UL><LI><B>Damson</B> <I>September</I> <TT>2.10
      <LI><B>Quince</B> <I>October</I> <TT>3.40
      <LI><B>Medlar</B> <I>November</I> <TT>2.85
      <LI><B>Sloe</B> <I>December</I> <TT>1.60</UL>
    """)

    assert cells(table) == [
        ["Damson", "September", "2.10"],
        ["Quince", "October", "3.40"],
        ["Medlar", "November", "2.85"],
        ["Sloe", "December", "1.60"],
    ]


def test_a_font_that_is_never_closed_swallows_no_record():
    table = pg.extract("""
      <P><FONT COLOR=red><B>Damson</B><BR>Sharp and dark<BR>£2.10
      <P><FONT COLOR=red><B>Quince</B><BR>Hard until cooked<BR>£3.40
      <P><FONT COLOR=red><B>Medlar</B><BR>Eaten when soft<BR>£2.85
      <P><FONT COLOR=red><B>Sloe</B><BR>Only for gin<BR>£1.60
    """)

    assert cells(table) == [
        ["Damson", "Sharp and dark", "£2.10"],
        ["Quince", "Hard until cooked", "£3.40"],
        ["Medlar", "Eaten when soft", "£2.85"],
        ["Sloe", "Only for gin", "£1.60"],
    ]


def test_records_that_are_never_closed_are_still_apart():
    table = pg.extract("""
      <DIV CLASS=fruit><H3>Damson</H3><P>Sharp and dark<P>£2.10
      <DIV CLASS=fruit><H3>Quince</H3><P>Hard until cooked<P>£3.40
      <DIV CLASS=fruit><H3>Medlar</H3><P>Eaten when soft<P>£2.85
      <DIV CLASS=fruit><H3>Sloe</H3><P>Only for gin<P>£1.60
    """)

    assert cells(table) == [
        ["Damson", "Sharp and dark", "£2.10"],
        ["Quince", "Hard until cooked", "£3.40"],
        ["Medlar", "Eaten when soft", "£2.85"],
        ["Sloe", "Only for gin", "£1.60"],
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "The choir has sung in Ely (2016), Wells (2018), Long Melford (2019) and Truro (2021).",
        "Tours: Ely, 2016; Wells, 2018; Long Melford, 2019; Truro, 2021",
    ],
)
def test_a_list_inside_a_sentence_needs_no_markup(sentence):
    table = pg.extract(f"<h1>Our tours</h1><p>{sentence}</p>")

    assert cells(table) == [["Ely", "2016"], ["Wells", "2018"], ["Long Melford", "2019"], ["Truro", "2021"]]
    assert table.wrapper.apply(f"<h1>Our tours</h1><p>{sentence}</p>").rows == table.rows
