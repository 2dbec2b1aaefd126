import sys

import pytest

from benchmarks.peers.__main__ import main
from benchmarks.peers.scoring import diverse, mask_of, quality, relative_f_beta
from benchmarks.report import markdown, times

POSITIVES = mask_of(range(4), 10)


def test_qualities_of_a_cover_with_three_hits_in_five_rows():
    cover = mask_of([0, 1, 2, 8, 9], 10)
    assert quality(cover, POSITIVES, "wracc") == pytest.approx(0.5 * (0.6 - 0.4))
    assert quality(cover, POSITIVES, "f1") == pytest.approx(2 / 3)
    # At xβ, β is one half: F is 3.75 / 6 for the cover and 5 / 11 for every row.
    assert relative_f_beta(cover, POSITIVES, 4, 1) == pytest.approx(3.75 / 6 - 5 / 11)


def test_the_diverse_list_drops_only_overlaps_above_one_half():
    covers = [mask_of(rows, 10) for rows in ([0, 1], [0, 1, 2], [0, 1, 2, 3])]
    assert diverse(covers, POSITIVES, "f1") == pytest.approx([1, 2 / 3])


def test_a_table_marks_a_missed_floor_and_leaves_out_an_absent_peer():
    rows = [{"Speed": times(9.99, 10), "Peer": None}, {"Speed": times(10, 10)}]
    assert markdown(rows) == "| Speed |\n| --- |\n| 10.0× **missed** |\n| 10.0× |"


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmark pins a core, as Linux allows")
def test_the_benchmark_runs_without_peers(shared, capsys):
    assert main(["--data", str(shared / "data"), "--only", "beam", "--tables", "iris"]) == 0
    assert "| Table | Scenthound |\n| --- | --- |\n| iris | 0.2222 in " in capsys.readouterr().out
