import csv
import gzip
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenthound.datasets.load import load
from scenthound.errors import InputError
from tests.datasets.readings import descriptors, labels, rows_reported, values

CLEAN = "MW,solvent,musk\n238.4,oil,1\n88.1,water,0\n-1.5,oil,0\n240,water,1\n"
READING = {"MW": [238.4, 88.1, -1.5, 240], "solvent": ["oil", "water", "oil", "water"]}
VARIANTS = {
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned with spaces": CLEAN.replace(",", "   "),
    "spaces after commas": CLEAN.replace(",", ", ").replace("oil", '"oil"'),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "byte order mark": "\ufeff" + CLEAN,
    "UTF-16": CLEAN.encode("utf-16"),
    "typographic minus": CLEAN.replace("-", "−"),
    "negative in brackets": CLEAN.replace("-1.5", "(1.5)"),
    "final minus": CLEAN.replace("-1.5", "1.5-"),
    "full-width digits": CLEAN.replace("238", "２３８"),
    "title": "Panel results, 2026\n\n" + CLEAN,
    "title with as many commas": "Panel results, Lyon, March\n\n" + CLEAN,
    "units under the header": CLEAN.replace("musk\n", "musk\ng/mol,-,(yes/no)\n"),
    "header of two rows": "MW,Results,\n" + CLEAN.removeprefix("MW"),
    "spreads and stars": CLEAN.replace("238.4", "238.4 ± 0.2").replace("240", "240**"),
    "powers of ten": CLEAN.replace("240", "2.4×10^2").replace("-1.5", "-15 x 10-1"),
    "comments": "# made by a, b, c\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,\n\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators on data only": CLEAN.replace("1\n", "1,\n").replace("0\n", "0,\n"),
    "header again": CLEAN.replace("-1.5", "MW,solvent,musk\n-1.5"),
    "total": CLEAN + "Total,,2\n",
    "footnote": CLEAN + "\nMeasured in 2026\n",
    "case of a value": CLEAN.replace("oil", "Oil", 1).replace("-1.5,oil", "-1.5,Oil"),
    "yes and no": CLEAN.replace(",1\n", ",Yes\n").replace(",0\n", ",no\n"),
    "one and no": CLEAN.replace(",0\n", ",no\n"),
    "ticks": CLEAN.replace(",1\n", ",x\n").replace(",0\n", ",\n"),
    "ticks, short rows": CLEAN.replace(",0\n", "\n"),
    "row names from R": "MW,solvent,musk\n"
    + "".join(f"{n},{line}\n" for n, line in enumerate(CLEAN.split()[1:], 1)),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_an_ordinary_variant_reads_like_the_clean_file(read, variant):
    dataset = read(VARIANTS[variant], roles="solvent=descriptor")
    assert list(descriptors(dataset)) == ["MW", "solvent"]
    assert values(dataset, "MW") == READING["MW"]
    assert [text.lower() for text in values(dataset, "solvent")] == READING["solvent"]
    assert labels(dataset) == {"musk": [1, 0, 0, 1]}


def test_gzip(read):
    packed = gzip.compress(CLEAN.encode())
    assert descriptors(read(packed, "table.csv.gz", target="musk")) == READING


def test_a_french_spreadsheet(read):
    text = "Essai;;\n\nNom;Densité;boisé\na;1 234,5;VRAI\nb;0,75;FAUX\n"
    dataset = read(text.encode("cp1252"))
    assert descriptors(dataset) == {"Densité": [1234.5, 0.75]}
    assert labels(dataset) == {"boisé": [1, 0]}
    assert dataset.row_numbers.tolist() == [4, 5]


def test_a_named_encoding(read):
    dataset = read("масса,musk\n1.5,1\n2,0\n".encode("cp1251"), encoding="cp1251")
    assert descriptors(dataset) == {"масса": [1.5, 2]}


def test_row_numbers_are_those_of_a_spreadsheet(read):
    dataset = read('MW,musk,note\n1,1,"two\nlines"\n\n2,0\n3,1,x\n')
    assert dataset.row_numbers.tolist() == [2, 4, 5]
    assert values(dataset, "MW") == [1, 2, 3]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("MW,musk\n", "no rows of data"),
        ("1.5,1\n2.5,0\n", "Row 1 .* numbers where the column names"),
        ("MW,name,musk\n1,a,1\n2,2,3-dione,0\n3,c,1\n", "Row 3 .* 4 cells"),
        ('MW,name,musk\n1,a,1\n2,"b,0\n3,c,1\n', "quotation mark in row 3"),
        ('MW,musk,name\n1,1,a\n2,0,"b\n3,1,c\n', "quotation mark in row 3"),
        ('dose,musk\n"1,250",1\n"2,500",0\n', "“1,250” in row 2 of column “dose”.*--decimal"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
    ],
)
def test_a_refusal_names_the_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("n;musk\n1,250;1\n2,500;0\n", {"decimal": "comma"}, [1.25, 2.5]),
        ("n;musk\n1,250;1\n2,500;0\n", {"decimal": "point"}, [1250, 2500]),
        ("n;x;musk\n1,250;0.5;1\n2,500;1;0\n", {}, [1250, 2500]),
        ("n;x;musk\n1.000;0,5;1\n25;1;0\n", {}, [1000, 25]),
        ("n;musk\n1.250;1\n2.500;0\n", {}, [1.25, 2.5]),
    ],
)
def test_a_mark_that_could_be_either_follows_the_evidence(read, content, options, expected):
    assert values(read(content, **options), "n") == expected


def test_no_header_on_request(read):
    dataset = read("1.5,1\n2.5,0\n", header_row=0)
    assert descriptors(dataset) == {"column 1": [1.5, 2.5]}


def test_repeated_headers_stay_distinct(read):
    dataset = read("x,x,x (2),musk\n1,4,7,1\n2,5,9,0\n")
    assert descriptors(dataset) == {"x": [1, 2], "x (3)": [4, 5], "x (2)": [7, 9]}


def test_cells_not_taken_as_written_are_reported_by_row(read):
    dataset = read(
        "region,logP,Hy,Ipc,musk\nNA,1.5,-999,8.2e162,1\nNone,NA,0.5,inf,0\n"
        "NA,oops,-1,1,1\nNone,2.5,,2,0\n"
    )
    assert descriptors(dataset) == {
        "region": ["NA", "None", "NA", "None"],
        "logP": [1.5, None, None, 2.5],
        "Hy": [None, 0.5, -1, None],
        "Ipc": [8.2e162, None, 1, 2],
    }
    reported = [rows_reported(dataset, f"In “{name}”") for name in ("logP", "Hy", "Ipc")]
    assert reported == [[3, 4], [2], [3]]


def test_kinds_and_roles(read):
    rows = [
        f"{n},m{n},{n + 2},{n / 7},{'123'[n % 3] if n % 4 else 'more'},5,{n % 2}" for n in range(12)
    ]
    dataset = read("\n".join(["No.,code,nO,x,children,charge,musk", *rows]))
    assert [(column.kind, column.role) for column in dataset.columns] == [
        ("numeric", "identifier"),
        ("text", "identifier"),
        ("numeric", "descriptor"),
        ("numeric", "descriptor"),
        ("category", "descriptor"),
        ("numeric", "ignored"),
        ("numeric", "label"),
    ]
    assert dataset.row_names[:2] == ["m0", "m1"]


def test_the_user_overrules_kinds_and_roles(read):
    dataset = read(CLEAN, kinds=["MW=category"], roles={"solvent": "identifier"})
    assert descriptors(dataset) == {"MW": ["238.4", "88.1", "-1.5", "240"]}
    with pytest.raises(InputError, match="Did you mean “solvent”"):
        read(CLEAN, ignore="solvnet")


NUMBERS = st.floats(allow_nan=False, allow_infinity=False).filter(lambda number: number != -999)
WORDS = st.text('abé ,;|"\n', min_size=1, max_size=8).map(lambda text: f"w{text}w")


@given(
    rows=st.lists(st.tuples(WORDS, NUMBERS), min_size=1, max_size=8),
    separator=st.sampled_from(",;\t|"),
    line_end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    comma=st.booleans(),
    title=st.sampled_from([[], [["A title"]], [["A title", "", ""], []]]),
)
@settings(max_examples=150)
def test_any_dialect_round_trips(
    tmp_path_factory, rows, separator, line_end, encoding, quoting, comma, title
):
    rows = [("first", 0.5), *rows]
    stream = io.StringIO()
    body = [
        [word, repr(number).replace(".", "," if comma else "."), int(position == 0)]
        for position, (word, number) in enumerate(rows)
    ]
    writer = csv.writer(stream, delimiter=separator, lineterminator=line_end, quoting=quoting)
    writer.writerows([*title, ["name", "x", "musk"], *body])
    path = tmp_path_factory.getbasetemp() / "dialect.csv"
    path.write_bytes(stream.getvalue().encode(encoding))
    dataset = load(path)
    assert list(zip(values(dataset, "name"), values(dataset, "x"), strict=True)) == rows
    assert dataset.row_numbers[0] == len(title) + 2


CELLS = [
    "",
    "0",
    "1",
    "1,5",
    "2.500",
    "x",
    "yes",
    "NA",
    "a;b",
    '"',
    "[]",
    "name",
    "odor",
    "inf",
    " ",
]


@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=6), st.sampled_from(",;\t "))
@settings(max_examples=400)
def test_any_text_is_read_or_plainly_refused(tmp_path_factory, rows, separator):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text("\n".join(separator.join(row) for row in rows))
    try:
        dataset = load(path)
    except InputError as error:
        assert str(error).endswith((".", "?"))
    else:
        assert {len(column.values) for column in dataset.columns} == {dataset.rows} != {0}


def test_units_and_limits_of_detection(read):
    dataset = read(
        "MW,dose,level,musk\n238 g/mol,5 mg,<0.1,1\n88.1 g/mol,2 g,<0.1,0\n100 g/mol,5 mg,0.5,1\n"
        "100 g/mol,7 mg,1.5,0\n90 g/mol,7 mg,<0.1,0\n"
    )
    assert values(read("c,musk\n5mM,1\n10 mM,0\n"), "c") == [5, 10]
    assert descriptors(dataset) == {
        "MW": [238, 88.1, 100, 100, 90],
        "dose": ["5 mg", "2 g", "5 mg", "7 mg", "7 mg"],
        "level": [None, None, 0.5, 1.5, None],
    }


def test_element_symbols_are_a_header_and_not_molecules(read):
    assert list(descriptors(read("C,N,musk\nC,N,1\nCC,O,0\nC,O,1\n"))) == ["C", "N"]


@pytest.mark.parametrize(
    "footer", [",,3\n", "\n,21.5,3\n", "Mean,3.6,0.5\nSD,1.9,0.55\n", "Source: our panel\n"]
)
def test_totals_statistics_and_remarks_are_no_rows(read, footer):
    text = "name,MW,musk\na,1.5,1\nb,2,0\nc,3,1\nd,4,0\ne,5,1\nf,6,0\n"
    assert labels(read(text + footer)) == {"musk": [1, 0, 1, 0, 1, 0]}


def test_serial_numbers_are_identifiers_and_carbon_numbers_are_not(read):
    rows = "".join(f"{n},{n},{n * 977},{n},{n % 2}\n" for n in range(1, 7))
    dataset = read("Compound No,entry,PubChem,Carbon No.,musk\n" + rows)
    assert list(descriptors(dataset)) == ["Carbon No."]


@pytest.mark.parametrize(
    ("above", "table"),
    [
        ("Panel results, Lyon, March", "MW,logP,musk\n5.5,2.5,1\n6,3,0\n7,4,0\n"),
        ("Operator,Ann,Room\nRun,B,Lyon\n", "MW,logP,musk\n5.5,2.5,1\n6,3,0\n7,4,0\n8,5,1\n"),
        ("Panel results, Lyon", "solvent,odors\noil,musk;sweet\noil,green\nair,musk\n"),
    ],
)
def test_a_title_as_wide_as_the_table_is_not_its_header(read, above, table):
    titled, clean = read(f"{above}\n{table}"), read(table)
    assert (descriptors(titled), labels(titled)) == (descriptors(clean), labels(clean))


@pytest.mark.parametrize("key", ["name", "site"])
@pytest.mark.parametrize(
    "first",
    [
        *("p,oops,failed", "p,n.d.,?", "name,oops,1", "(1.5),(2),", "no odor,blank,baseline"),
        *("p,<0.1,<0.05", "p,3.1 ± 0.2,4 ± 1", "p,31%,40%", "\np,1 200,inf"),
    ],
)
def test_a_first_row_of_remarks_is_neither_the_header_nor_units(read, key, first):
    dataset = read(f"{key},x,y\n{first}\nq,1,5\nr,2,6\ns,3,7\n")
    assert (list(descriptors(dataset)), dataset.rows) == (["x", "y"], 4)


def test_of_two_rows_that_could_be_the_header_the_first_is_and_the_other_is_named(read):
    dataset = read("mass,heat\ngrams,kelvin\n1,5\n2,6\n3,7\n")
    assert list(descriptors(dataset)) == ["mass", "heat"]
    assert rows_reported(dataset, "--header-row") == [2]


@pytest.mark.parametrize(
    ("header", "cell", "is_date"),
    [
        ("tested", "2026-03-1{}", True),
        ("tested", "1{}/03/2026 09:30", True),
        ("tested", "1{} Mar 2026", True),
        ("date", "4609{}", True),
        ("mass", "4609{}", False),
        ("sales to date", "4609{}", False),
        ("date harvest", "9{}0000", False),
        ("group", "1{}-ctrl-12", False),
        ("blend", "50/2{}/25", False),
        ("Test date", "2026031{}", True),
        ("StartDate", "4609{}.25", True),
        ("date", "{}.5", False),
        ("income", "4{}000", False),
        ("area", "4609{}.25", False),
        ("year", "202{}", False),
    ],
)
def test_dates_are_neither_descriptors_nor_labels(read, header, cell, is_date):
    rows = "".join(f"{n}.5,{n % 3 // 2},{cell.format(n % 2 * 5)}\n" for n in range(6))
    text = f"MW,musk,{header}\n{rows}"
    dataset = read(text, target="musk")
    assert (header not in descriptors(dataset), list(dataset.labels)) == (is_date, ["musk"])
    assert header in descriptors(read(text, target="musk", roles={header: "descriptor"}))


def test_a_header_of_two_rows_whose_lower_names_few_columns(read):
    rows = "".join(f"m{n},{n}.5,{n}.25,{n + 3},{n % 2},{n // 2}\n" for n in range(4))
    dataset = read("name,MW,logP,rings,Odors,\n,,,,musk,rose\n" + rows)
    assert list(descriptors(dataset)) == ["MW", "logP", "rings"]
    assert (list(dataset.labels), dataset.rows) == (["musk", "rose"], 4)


def test_other_negatives_change_what_a_mark_means(read):
    dataset = read("energy,logP,musk\n-999,(1.5),1\n-870,-2.5,0\n12,3.5,0\n")
    assert descriptors(dataset) == {"energy": [-999, -870, 12], "logP": [None, -2.5, 3.5]}


@pytest.mark.parametrize(
    ("header", "cells", "role"),
    [
        ("Mouse", "1 2 3 4 5", "identifier"),
        ("Animal", "a1 a2", "identifier"),
        ("Rater", "Ann Bob Cy Di Ed", "identifier"),
        ("Rater", "expert novice", "descriptor"),
        ("Rater", "1.5 2 3", "descriptor"),
        ("animal", "0 1 2 3 4", "descriptor"),
    ],
)
def test_subjects_are_in_no_rule_and_their_kinds_may_be(read, header, cells, role):
    rows = "".join(f"{n}.5,{cell},{n}.25,{n % 2}\n" for n, cell in enumerate(cells.split() * 2))
    assert read(f"x,{header},y,musk\n{rows}").column(header).role == role
