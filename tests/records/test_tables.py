"""Tables are read as a browser draws them."""

from support.tables import cells

import pagegrain as pg


def test_a_cell_that_spans_columns_fills_the_first_and_shifts_nothing():
    table = pg.extract("""
      <table><tr><th>Stall<th>Opens<th>Closes<th>Pitch
      <tr><td>Cheese<td>08:00<td>14:00<td>A4
      <tr><td>Flowers<td colspan="2">Away this week<td>B1
      <tr><td>Honey<td>09:30<td>13:00<td>C7
      <tr><td>Knives<td>10:00<td>16:00<td>D2</table>
    """)

    assert table.columns == ["Stall", "Opens", "Closes", "Pitch"]
    assert cells(table) == [
        ["Cheese", "08:00", "14:00", "A4"],
        ["Flowers", "Away this week", None, "B1"],
        ["Honey", "09:30", "13:00", "C7"],
        ["Knives", "10:00", "16:00", "D2"],
    ]


def test_a_row_with_most_of_its_cells_merged_is_still_a_record():
    table = pg.extract("""
      <table><tr><th>Läufer<th>Runde 1<th>Runde 2<th>Runde 3<th>Verein
      <tr><td>Imke<td>61<td>63<td>62<td>TSV Au
      <tr><td>Jörn<td colspan="3"><em>nicht gestartet</em><td>SC Ried
      <tr><td>Kaja<td>59<td colspan="2"><em>aufgegeben</em><td>LG Moor</table>
    """)

    assert cells(table) == [
        ["Imke", "61", "63", "62", "TSV Au"],
        ["Jörn", "nicht gestartet", None, None, "SC Ried"],
        ["Kaja", "59", "aufgegeben", None, "LG Moor"],
    ]


def test_a_cell_that_spans_rows_belongs_to_each_of_them():
    table = pg.extract("""
      <table><tr><th>Day<th>Class<th>Room
      <tr><th rowspan="2">Monday<td>Weaving<td>Loft
      <tr><td>Pottery<td rowspan="2">Cellar
      <tr><th rowspan="2">Friday<td>Glazing
      <tr><td>Drawing<td>Porch</table>
    """)

    assert table.columns == ["Day", "Class", "Room"]
    assert cells(table) == [
        ["Monday", "Weaving", "Loft"],
        ["Monday", "Pottery", "Cellar"],
        ["Friday", "Glazing", "Cellar"],
        ["Friday", "Drawing", "Porch"],
    ]


def test_a_link_in_a_cell_that_spans_rows_belongs_to_each_of_them():
    table = pg.extract("""
      <table><thead><tr><th>Autor<th>Obra<th>Año<tbody>
      <tr><td rowspan="3"><a href="/a/ruiz">Inés Ruiz</a><td>La sal<td>1998
      <tr><td>El faro<td>2003
      <tr><td>Marea<td>2011
      <tr><td><a href="/a/soto">Blas Soto</a><td>Trigo<td>1987</table>
    """)

    assert cells(table) == [
        ["Inés Ruiz", "/a/ruiz", "La sal", "1998"],
        ["Inés Ruiz", "/a/ruiz", "El faro", "2003"],
        ["Inés Ruiz", "/a/ruiz", "Marea", "2011"],
        ["Blas Soto", "/a/soto", "Trigo", "1987"],
    ]


def test_stacked_headers_join_into_names():
    table = pg.extract("""
      <table><tr><th rowspan="2">Team<th colspan="2">Home<th colspan="2">Away
      <tr><th>Won<th>Lost<th>Won<th>Lost
      <tr><td>Otters<td>7<td>1<td>5<td>3
      <tr><td>Herons<td>4<td>4<td>2<td>6
      <tr><td>Voles<td>3<td>5<td>1<td>7</table>
    """)

    assert table.columns == ["Team", "Home Won", "Home Lost", "Away Won", "Away Lost"]
    assert cells(table) == [
        ["Otters", "7", "1", "5", "3"],
        ["Herons", "4", "4", "2", "6"],
        ["Voles", "3", "5", "1", "7"],
    ]


def test_stacked_headers_of_plain_cells_are_not_records():
    table = pg.extract("""
      <table><tr><td rowspan="2"><b>Well</b><td colspan="2"><b>Depth</b>
      <tr><td><b>Spring</b><td><b>Autumn</b>
      <tr><td>Abbey<td>4.1<td>2.9
      <tr><td>Forge<td>7.5<td>6.0
      <tr><td>Green<td>3.3<td>1.8</table>
    """)

    assert cells(table) == [
        ["Abbey", "4.1", "2.9"],
        ["Forge", "7.5", "6.0"],
        ["Green", "3.3", "1.8"],
    ]


def test_a_first_row_of_bold_cells_is_the_header():
    table = pg.extract("""
      <table><tr bgcolor="#cccccc"><td><b>Nom</b><td><b>Ville</b><td><b>Métier</b>
      <tr><td>Odile<td>Brest<td>Voilière
      <tr><td>Marius<td>Sète<td>Calfat
      <tr><td>Léonie<td>Dieppe<td>Pilote</table>
    """)

    assert table.columns == ["Nom", "Ville", "Métier"]
    assert cells(table) == [
        ["Odile", "Brest", "Voilière"],
        ["Marius", "Sète", "Calfat"],
        ["Léonie", "Dieppe", "Pilote"],
    ]


def test_a_first_row_of_words_above_numbers_is_the_header():
    table = pg.extract("""
      <table><tr><td>Hive<td>Frames<td>Yield
      <tr><td>Orchard<td>11<td>18.5
      <tr><td>Heath<td>9<td>12.0
      <tr><td>Roof<td>10<td>21.5</table>
    """)

    assert table.columns == ["Hive", "Frames", "Yield"]
    assert cells(table) == [
        ["Orchard", "11", "18.5"],
        ["Heath", "9", "12.0"],
        ["Roof", "10", "21.5"],
    ]


def test_a_table_without_a_header_keeps_its_first_row():
    table = pg.extract("""
      <table><tr><th>Orchard<td>11<td>18.5
      <tr><th>Heath<td>9<td>12.0
      <tr><th>Roof<td>10<td>21.5</table>
    """)

    assert cells(table) == [
        ["Orchard", "11", "18.5"],
        ["Heath", "9", "12.0"],
        ["Roof", "10", "21.5"],
    ]


def test_a_header_that_comes_again_is_not_a_record():
    table = pg.extract("""
      <table><thead><tr><th>Peak<th>Height<tbody>
      <tr><td>Ben Arra<td>912<tr><td>Carn Dhu<td>874
      <tr><td>Peak<td>Height
      <tr><td>Sgor Liath<td>801<tr><td>Meall Fada<td>766
      <tfoot><tr><th>Peak<th>Height</table>
    """)

    assert table.columns == ["Peak", "Height"]
    assert cells(table) == [
        ["Ben Arra", "912"],
        ["Carn Dhu", "874"],
        ["Sgor Liath", "801"],
        ["Meall Fada", "766"],
    ]


def test_a_header_that_comes_again_in_a_list_of_divs_is_not_a_record():
    table = pg.extract("""
      <div><div class="row head"><span>Boat</span><span>Berth</span><span>Fee</span></div>
      <div class="row"><span>Petrel</span><span>12</span><span>£40</span></div>
      <div class="row"><span>Skua</span><span>15</span><span>£55</span></div>
      <div class="row head"><span>Boat</span><span>Berth</span><span>Fee</span></div>
      <div class="row"><span>Tern</span><span>21</span><span>£35</span></div>
      <div class="row"><span>Fulmar</span><span>22</span><span>£60</span></div></div>
    """)

    assert cells(table) == [
        ["Petrel", "12", "£40"],
        ["Skua", "15", "£55"],
        ["Tern", "21", "£35"],
        ["Fulmar", "22", "£60"],
    ]


def test_a_line_break_in_a_cell_reads_as_a_space():
    table = pg.extract("""
      <table><tr><th>Shop<th>Opening<br>hours<th>Tills
      <tr><td>North<td>Mon–Fri<br>9 to 5<td>3
      <tr><td>Quay<td>Tue–Sat<br>8 to 4<td>2
      <tr><td>Hill<td>Sundays<br>10 to 2<td>1</table>
    """)

    assert table.columns == ["Shop", "Opening hours", "Tills"]
    assert cells(table) == [
        ["North", "Mon–Fri 9 to 5", "3"],
        ["Quay", "Tue–Sat 8 to 4", "2"],
        ["Hill", "Sundays 10 to 2", "1"],
    ]


def test_two_rows_make_one_record():
    table = pg.extract("""
      <table>
      <tr><td><b>Oak chest</b><td>£120<tr><td colspan="2">Dovetailed, with its first lock
      <tr><td><b>Elm stool</b><td>£35<tr><td colspan="2">Three legs and a worn seat
      <tr><td><b>Ash ladder</b><td>£48<tr><td colspan="2">Nine rungs, sound throughout</table>
    """)

    assert cells(table) == [
        ["Oak chest", "£120", "Dovetailed, with its first lock"],
        ["Elm stool", "£35", "Three legs and a worn seat"],
        ["Ash ladder", "£48", "Nine rungs, sound throughout"],
    ]


def test_two_plain_rows_under_a_header_make_one_record():
    table = pg.extract("""
      <table><tr><th>Lot<th>Item<th>Bid
      <tr><td>14<td>Oak chest<td>£120<tr><td><td colspan="2">Dovetailed, with its first lock
      <tr><td>15<td>Elm stool<td>£35<tr><td><td colspan="2">Three legs and a worn seat
      <tr><td>19<td>Ash ladder<td>£48<tr><td><td colspan="2">Nine rungs, sound throughout
      <tr><td>23<td>Yew bowl<td>£22<tr><td><td colspan="2">Turned from a single burr</table>
    """)

    assert cells(table) == [
        ["14", "Oak chest", "£120", "Dovetailed, with its first lock"],
        ["15", "Elm stool", "£35", "Three legs and a worn seat"],
        ["19", "Ash ladder", "£48", "Nine rungs, sound throughout"],
        ["23", "Yew bowl", "£22", "Turned from a single burr"],
    ]


def test_a_record_of_two_rows_may_lack_its_second():
    table = pg.extract("""
      <table>
      <tr class="job"><td>Thatcher<td>Devon<tr class="more"><td colspan="2">Own ladder needed
      <tr class="job"><td>Farrier<td>Kent
      <tr class="job"><td>Cooper<td>Fife<tr class="more"><td colspan="2">Nights in the autumn
      <tr class="job"><td>Glazier<td>York<tr class="more"><td colspan="2">Church work mostly</table>
    """)

    assert cells(table) == [
        ["Thatcher", "Devon", "Own ladder needed"],
        ["Farrier", "Kent", None],
        ["Cooper", "Fife", "Nights in the autumn"],
        ["Glazier", "York", "Church work mostly"],
    ]


def test_records_are_found_inside_tables_that_lay_out_the_page():
    table = pg.extract("""
      <table><tr><td colspan="2"><font size="5">Marsh Radio Spares</font>
      <tr><td><table><tr><td><a href="/">Home</a><tr><td><a href="/faq">Questions</a>
        <tr><td><a href="/post">Postage</a><tr><td><a href="/us">About us</a></table>
      <td><table><tr><td><table>
        <tr><td>Dial cord<td>Waxed, by the metre<td>$1.20
        <tr><td>Knob<td>Brown, with a brass insert<td>$3.00
        <tr><td>Grille cloth<td>Gold weave<td>$8.50</table></table></table>
    """)

    assert cells(table) == [
        ["Dial cord", "Waxed, by the metre", "$1.20"],
        ["Knob", "Brown, with a brass insert", "$3.00"],
        ["Grille cloth", "Gold weave", "$8.50"],
    ]


def test_each_record_may_be_a_table_of_its_own():
    table = pg.extract("""
      <table><tr><td>
      <table><tr><td><b>Rose Cottage</b><td>£410<tr><td colspan="2">Sleeps four, by the ford</table><br>
      <table><tr><td><b>The Old Forge</b><td>£520<tr><td colspan="2">Sleeps six, dogs welcome</table><br>
      <table><tr><td><b>Gull Loft</b><td>£295<tr><td colspan="2">Steep stairs and a sea view</table>
      </table>
    """)

    assert cells(table) == [
        ["Rose Cottage", "£410", "Sleeps four, by the ford"],
        ["The Old Forge", "£520", "Sleeps six, dogs welcome"],
        ["Gull Loft", "£295", "Steep stairs and a sea view"],
    ]


def test_empty_and_missing_cells_leave_holes():
    table = pg.extract("""
      <table><tr><th>Bird<th>Ring<th>Note
      <tr><td>Wren<td>&nbsp;<td>Singing
      <tr><td>Dipper<td>K41
      <tr><td>Snipe<td>K77<td>Flushed twice</table>
    """)

    assert cells(table) == [
        ["Wren", None, "Singing"],
        ["Dipper", "K41", None],
        ["Snipe", "K77", "Flushed twice"],
    ]


def test_codes_and_words_for_nothing_stay_as_written():
    table = pg.extract("""
      <table><tr><th>Code<th>Land<th>Value
      <tr><td>007<td>NA<td>1.50<tr><td>0040<td>None<td>1e5
      <tr><td>000<td>null<td>-<tr><td>+01<td>N/A<td>NaN</table>
    """)

    assert cells(table) == [
        ["007", "NA", "1.50"],
        ["0040", "None", "1e5"],
        ["000", "null", "-"],
        ["+01", "N/A", "NaN"],
    ]


def test_equal_rows_and_a_column_of_one_value_are_kept():
    table = pg.extract("""
      <table><tr><th>Fare<th>Zone<th>Paid
      <tr><td>Single<td>A<td>2.40<tr><td>Single<td>A<td>2.40
      <tr><td>Single<td>A<td>2.40<tr><td>Return<td>A<td>4.10</table>
    """)

    assert cells(table) == [
        ["Single", "A", "2.40"],
        ["Single", "A", "2.40"],
        ["Single", "A", "2.40"],
        ["Return", "A", "4.10"],
    ]


def test_two_columns_that_happen_to_agree_are_both_kept():
    table = pg.extract("""
      <table><tr><th>Part<th>Ordered<th>Sent
      <tr><td>Hinge<td>4<td>4<tr><td>Latch<td>12<td>12<tr><td>Bolt<td>30<td>30</table>
    """)

    assert table.columns == ["Part", "Ordered", "Sent"]
    assert cells(table) == [
        ["Hinge", "4", "4"],
        ["Latch", "12", "12"],
        ["Bolt", "30", "30"],
    ]


def test_an_advert_in_a_row_of_its_own_is_neither_record_nor_heading():
    table = pg.extract("""
      <table><tr><th>Train<th>Leaves<th>Platform
      <tr><td>Coast<td>09:10<td>2<tr><td>Valley<td>09:25<td>4
      <tr><td colspan="3"><a href="https://ads.example/1">Sponsored: cheap hotels</a>
      <tr><td>Moor<td>09:40<td>1<tr><td>City<td>09:55<td>3</table>
    """)

    assert cells(table) == [
        ["Coast", "09:10", "2"],
        ["Valley", "09:25", "4"],
        ["Moor", "09:40", "1"],
        ["City", "09:55", "3"],
    ]


def test_a_picture_that_spans_two_rows_joins_them_into_a_record():
    table = pg.extract("""
      <table><tr><td rowspan="2"><img src="a.jpg"><td><b>Oak chest</b><td>£120<tr><td colspan="2">Dovetailed
      <tr><td rowspan="2"><img src="b.jpg"><td><b>Elm stool</b><td>£35<tr><td colspan="2">Three legs
      <tr><td rowspan="2"><img src="c.jpg"><td><b>Ash ladder</b><td>£48<tr><td colspan="2">Nine rungs</table>
    """)

    assert cells(table) == [
        ["a.jpg", "Oak chest", "£120", "Dovetailed"],
        ["b.jpg", "Elm stool", "£35", "Three legs"],
        ["c.jpg", "Ash ladder", "£48", "Nine rungs"],
    ]


def test_rows_that_share_a_cell_two_by_two_are_each_a_record():
    table = pg.extract("""
      <table><tr><th>Day<th>Meal<th>Dish
      <tr><td rowspan=2>Mon<td>Lunch<td>Soup<tr><td>Supper<td>Pie
      <tr><td rowspan=2>Tue<td>Lunch<td>Salad<tr><td>Supper<td>Stew
      <tr><td rowspan=2>Wed<td>Lunch<td>Eggs<tr><td>Supper<td>Fish</table>
    """)

    assert cells(table) == [
        ["Mon", "Lunch", "Soup"],
        ["Mon", "Supper", "Pie"],
        ["Tue", "Lunch", "Salad"],
        ["Tue", "Supper", "Stew"],
        ["Wed", "Lunch", "Eggs"],
        ["Wed", "Supper", "Fish"],
    ]


def test_a_bold_header_that_comes_again_is_not_a_record():
    table = pg.extract("""
      <table><tr><td><b>Peak</b><td><b>Height</b><td><b>Glen</b>
      <tr><td>Ben Arra<td>912<td>Orra<tr><td>Carn Dhu<td>874<td>Mor
      <tr><td><b>Peak</b><td><b>Height</b><td><b>Glen</b>
      <tr><td>Sgor Liath<td>801<td>Beg<tr><td>Meall Fada<td>766<td>Orra</table>
    """)

    assert cells(table) == [
        ["Ben Arra", "912", "Orra"],
        ["Carn Dhu", "874", "Mor"],
        ["Sgor Liath", "801", "Beg"],
        ["Meall Fada", "766", "Orra"],
    ]


def test_markup_in_some_cells_of_a_column_makes_no_new_column():
    table = pg.extract("""
      <table><tr><th>Plot<th>Holder<th>Rent
      <tr><td>1<td>Amy Dunn<td>40<tr><td>2<td><i>vacant</i><td><b>0</b>
      <tr><td>3<td>Raj Sen<td>35<tr><td>4<td><span class="new">Li Wu</span><td>40</table>
    """)

    assert table.columns == ["Plot", "Holder", "Rent"]
    assert cells(table) == [
        ["1", "Amy Dunn", "40"],
        ["2", "vacant", "0"],
        ["3", "Raj Sen", "35"],
        ["4", "Li Wu", "40"],
    ]


def test_headers_leave_out_their_menus_and_what_a_click_would_do():
    table = pg.extract("""
      <table><tr>
      <th>Team <button aria-haspopup="true">Sort</button><div role="menu"><a>Up</a> <a>Down</a></div>
      <th><button aria-haspopup="menu">Town</button><div role="menu"><a>Up</a> <a>Down</a></div>
      <th><div class="wide">Won</div><div class="narrow">Won</div>
      <th><input type="submit" value="" title="Click to sort by Lost">
      <tr><td>Otters<td>Leek<td>7<td>1
      <tr><td>Herons<td>Ely<td>4<td>4
      <tr><td>Voles<td>Diss<td>3<td>5</table>
    """)

    assert table.columns == ["Team", "Town", "Won", "Lost"]
