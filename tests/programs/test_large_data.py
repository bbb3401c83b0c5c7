"""Streaming, several files and shards, on the command line."""

import gzip
import json
import resource
import subprocess

import numpy as np
import pandas as pd
import pytest
import varsieve

MEGABYTE = 1 << 20


def limited_to(megabytes):
    limit = (megabytes * MEGABYTE,) * 2
    return lambda: resource.setrlimit(resource.RLIMIT_AS, limit)


@pytest.fixture(scope="module")
def tall(tmp_path_factory):
    """About 100 MB, with gaps, and with a level that only its last rows have."""
    random = np.random.default_rng(1)
    block = pd.DataFrame(random.normal(size=(5000, 20)).round(4)).add_prefix("x")
    block["soil"] = random.choice(["clay", "loam"], 5000)
    block["ill"] = (block.x2 + random.normal(size=5000) > 0).astype(int)
    block["y"] = (block.x1 + (block.soil == "clay") + random.normal(size=5000)).round(4)
    block.loc[::50, "x3"] = np.nan
    path = tmp_path_factory.mktemp("tall") / "tall.csv"
    late = block.assign(soil="peat", y=block.y + 3).to_csv(index=False, header=False)
    body = block.to_csv(index=False, header=False)
    path.write_text(",".join(block) + "\n" + body * 120 + late)
    yield path
    path.unlink()


def assert_same(found, wanted):
    assert (found["selected"], found["rows_used"]) == (wanted["selected"], wanted["rows_used"])
    assert found["coefficients"] == pytest.approx(wanted["coefficients"], rel=1e-7)
    assert [p["error"] for p in found["cv"]] == pytest.approx([p["error"] for p in wanted["cv"]])


def test_a_tall_file_or_pipe_is_streamed_in_little_memory(cli, tall):
    options = ("-y", "y", "--method", "lasso", "--criterion", "cv", "--threads", "1")
    wanted = cli.json("select", tall, *options, "--stream", "no")
    assert "soil=peat" in wanted["coefficients"]
    with tall.open() as pipe:
        for file in (tall, "-"):
            done = cli("select", file, *options, "--json", stdin=pipe, preexec_fn=limited_to(150))
            assert_same(json.loads(done.stdout), wanted)


@pytest.mark.parametrize(("verb", "reason"), [("select", "logistic"), ("infer", "needs the rows")])
def test_what_needs_the_rows_estimates_its_memory_first(cli, tall, verb, reason):
    done = cli(verb, tall, "-y", "ill", "--threads", "1", preexec_fn=limited_to(200))
    assert done.returncode == 2
    assert reason in done.stderr
    assert "GiB of memory, and there is 0.2 GiB" in done.stderr


@pytest.mark.parametrize("stream", ["auto", "yes"])
def test_several_files_are_one_table(cli, diabetes, stream):
    table = pd.read_csv(diabetes)
    table[:100].to_csv(cli.folder / "a.csv", index=False)
    rest = table[100:].iloc[:, ::-1].to_csv(index=False, sep=";")
    (cli.folder / "b.csv.gz").write_bytes(gzip.compress(rest.encode()))
    options = ("-y", "y", "--criterion", "cv", "--stream", stream)
    assert_same(
        cli.json("select", "a.csv", "b.csv.gz", *options),
        cli.json("select", diabetes, *options[:4]),
    )
    table.drop(columns="age").to_csv(cli.folder / "c.csv", index=False)
    assert 'c.csv has no column "age"' in cli.refusal("select", "a.csv", "c.csv", *options)
    table.assign(bmi=np.inf).to_csv(cli.folder / "d.csv", index=False)
    assert "d.csv, line 2" in cli.refusal("select", "a.csv", "d.csv", *options)


def test_shards_merge_to_the_numbers_of_one_run(cli, diabetes):
    for verb, *options in (
        ("simulate", "--factors", 6, "--method", "lasso", "--replicates", 20),
        ("assess", diabetes, "-y", "y", "--method", "lasso", "--method", "exact", "--repeats", 2),
    ):
        (cli.folder / verb).mkdir()
        wanted = cli.json(verb, *options)
        for shard in (3, 1, 2):
            cli.json(verb, *options, "--shard", f"{shard}/3", "--state", f"{verb}/{shard}.json")
            assert cli.json(verb, *options, "--merge", verb) == wanted
        assert "seed=1" in cli.refusal(verb, *options, "--merge", verb, "--seed", 2)
        assert "I/N" in cli.refusal(verb, *options, "--shard", "0/3", "--state", "s.json")
        assert "--state" in cli.refusal(verb, *options, "--shard", "1/3")


def test_a_merge_scores_the_saved_models_and_fits_none_again(cli, diabetes):
    options = ("assess", diabetes, "-y", "y", "--folds", 4)
    assert cli.json(*options, "--shard", "2/2", "--state", "s.json") == {"resamples": 2}
    saved = json.loads((cli.folder / "s.json").read_text())
    saved["resamples"][0]["reruns"] = [{"obstacle": "Lost."}]
    (cli.folder / "s.json").write_text(json.dumps(saved))
    assert cli.json(*options, "--merge", "s.json")["procedures"][0]["unfitted"] == 1


def test_the_front_ends_agree_on_a_summary(cli, diabetes):
    table = pd.read_csv(diabetes)
    varsieve.accumulate(table[:200], "y", squares=True).save(cli.folder / "python.json")
    script = f"""
        rows <- read.csv("{diabetes}")[-(1:200), ]
        first <- varsieve::vs_load("python.json")
        both <- varsieve::vs_accumulate(rows, "y", squares = TRUE, into = first)
        varsieve::vs_save(both, "both.json")
        cat(sprintf("%.17g", varsieve::vs_select(both)$rss))"""
    in_r = float(subprocess.check_output(["Rscript", "-e", script.strip()], cwd=cli.folder))
    wanted = cli.json("select", diabetes, "-y", "y", "--squares", "--stream", "yes")
    assert in_r == pytest.approx(wanted["rss"], rel=1e-12)
    found = varsieve.select(varsieve.Summary.load(cli.folder / "both.json"))
    assert_same(found.to_dict(), wanted)
