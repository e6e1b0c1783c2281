"""pandas, and Dask on a real local cluster."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import dask.dataframe as dd
import pandas as pd
import pytest
from distributed import Client, LocalCluster

import tomn.dask
import tomn.pandas

FRAME = pd.DataFrame(
    {
        "text": ["Sealed on 15 June 1215, and seen yesterday.", None, "Nothing.", "Call tomorrow at 3pm EST."],
        "sent": ["2024-03-13", "2024-03-13", None, "13 March 2024"],
    },
    index=pd.Index(["a", "b", "c", "d"], name="key"),
)


def test_a_row_for_each_mention_with_real_types():
    found = FRAME.tomn.extract("text", reference_time="sent")
    assert (list(found.index), found.index.names) == ([("a", 0), ("a", 1), ("d", 0)], ["key", "match"])
    assert [str(one) for one in found["interval_start"].sort_values()] == [
        "1215-06-15 00:00:00",
        "2024-03-12 00:00:00",
        "2024-03-14 15:00:00",
    ]
    assert found["utc_start"].dropna().tolist() == [pd.Timestamp("2024-03-14T20:00Z")]
    assert (found["grain"] < "day").tolist() == [False, False, True]
    pd.testing.assert_frame_equal(FRAME["text"].tomn.extract(FRAME["sent"][::-1]), found)
    assert FRAME[1:3].tomn.extract("text").dtypes.equals(found.dtypes)


def test_any_index_and_settings_from_columns():
    frame = pd.DataFrame({"text": ["On 03/04/2024."] * 2, "order": ["mdy", "dmy"]}, index=[[1, 1], ["x", "x"]])
    found = frame.tomn.extract("text", date_order="order")
    assert (list(found.index), found["value"].tolist()) == ([(1, "x", 0)] * 2, ["2024-03-04", "2024-04-03"])


def test_a_wrong_column_or_cell_is_named():
    with pytest.raises(tomn.SettingError, match=r"'snet'.*The columns are 'text', 'sent'"):
        FRAME.tomn.extract("text", reference_time="snet")
    with pytest.raises(tomn.DataError, match="row 'a': cannot read the reference time"):
        FRAME.assign(sent="whenever").tomn.extract("text", reference_time="sent")


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        yield client


def test_dask_gives_what_pandas_gives(client):
    found = tomn.dask.extract(dd.from_pandas(FRAME, npartitions=3), "text", reference_time="sent").compute()
    expected = FRAME.tomn.extract("text", reference_time="sent").reset_index("match")
    pd.testing.assert_frame_equal(found, expected, check_index_type=False)


def test_a_killed_worker_changes_nothing_and_a_rerun_skips_what_is_done(client, run, tmp_path):
    (tmp_path / "in").mkdir()
    for part in range(4):
        rows = [{"id": f"{part}-{n}", "text": f"Due on {n % 28 + 1} May {1900 + n % 99}."} for n in range(2500)]
        (tmp_path / "in" / f"{part}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    pd.DataFrame(rows[:5]).to_parquet(tmp_path / "in" / "4.parquet")
    flags = ["in", "--reference-time", "2024-03-13", "--scheduler", client.scheduler.address, "-o", "out"]
    victim = next(iter(client.run(os.getpid).values()))
    with subprocess.Popen([Path(sys.executable).with_name("tomn-tag"), *flags], cwd=tmp_path) as process:
        while len(list(tmp_path.glob("out/.*.part"))) < 2 and not list(tmp_path.glob("out/*.jsonl")):
            assert process.poll() is None
            time.sleep(0.005)
        os.kill(victim, signal.SIGKILL)
        assert process.wait(120) == 0
    parts = sorted((tmp_path / "out").glob("[!.]*"))
    assert "".join(part.read_text() for part in parts) == run("tomn-tag", *flags[:3], "--format", "jsonl").stdout
    assert not list(tmp_path.glob("out/.*.part"))
    parts[0].unlink()
    assert "Skipped 4 finished parts" in run("tomn-tag", *flags).stderr
    assert parts[0].exists()
    assert "Skipped" not in run("tomn-tag", *flags, "--during", "1950").stderr
