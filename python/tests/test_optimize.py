import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import varsieve

#: Three bits to maximise, with a local optimum at 011.
VALUES = {
    "000": 0.5,
    "001": 0.2,
    "010": 0.2,
    "100": 0.1,
    "011": 2.0,
    "101": 2.1,
    "110": 0.5,
    "111": 1.5,
}
#: Where steepest ascent ends from each of those in turn. The best subset seen is reported,
#: and a bar separates ties for it.
ENDS = {
    "flip1": "000 101 011 101 011 101 101 101",
    "flip2": "101 111 111 111 101 101 101 111",
    "swap": "000 001|010 001|010 001|010 101 101 101 111",
    "flip_swap": "000 101 101 101 101 101 101 101",
}


def bits(mask):
    return "".join(map(str, mask.astype(int)))


def three_bits(mask):
    return VALUES[bits(mask)]


def climb(start, neighbourhood="flip1"):
    return varsieve.optimize(
        three_bits,
        3,
        maximize=True,
        method="local",
        starts=1,
        start=start,
        neighbourhood=neighbourhood,
    )


@pytest.mark.parametrize("neighbourhood", ENDS)
def test_steepest_ascent_ends_where_the_neighbourhood_leads(neighbourhood):
    for start, ends in zip(VALUES, ENDS[neighbourhood].split(), strict=True):
        assert bits(climb(start, neighbourhood).mask) in ends.split("|")


@pytest.mark.parametrize("method", ["local", "anneal", "genetic", "tabu"])
def test_every_method_finds_the_best_and_asks_once_for_each_subset(method):
    masks = []
    result = varsieve.optimize(
        lambda mask: masks.append(mask) or three_bits(mask), 3, maximize=True, method=method
    )
    assert (result.items, result.value, bits(result.mask)) == ([1, 3], 2.1, "101")
    assert {(mask.dtype, mask.shape) for mask in masks} == {(np.dtype(bool), (3,))}
    assert len(set(map(bits, masks))) == len(masks)


@pytest.mark.parametrize("start", [np.array([False, True, False]), [0, 1, 0]])
def test_a_mask_serves_as_the_start(start):
    assert climb(start).to_dict() == climb("010").to_dict()


@pytest.mark.parametrize("start", [[1, 2, 3], [True], "01", 101, [[0, 1, 0]]])
def test_a_bad_start_is_refused(start):
    with pytest.raises(ValueError, match="start"):
        climb(start)


def test_nan_rules_a_subset_out():
    result = varsieve.optimize(lambda mask: math.nan if mask[0] else -three_bits(mask), 3)
    assert result.items == [2, 3]
    with pytest.raises(ValueError, match="No subset"):
        varsieve.optimize(lambda _: math.nan, 3)


@pytest.mark.parametrize("returned", [None, "1", True, 1j, [1.0], np.ones(2)])
def test_the_objective_must_return_one_number(returned):
    with pytest.raises(ValueError, match="must return one number"):
        varsieve.optimize(lambda _: returned, 3)


def test_bad_arguments_are_refused():
    with pytest.raises(ValueError, match="must be a function"):
        varsieve.optimize(None, 3)
    for items in (None, -1, 2.5):
        with pytest.raises(ValueError, match="items"):
            varsieve.optimize(np.sum, items)


@pytest.mark.parametrize("error", [KeyError("mine"), KeyboardInterrupt()])
def test_an_exception_comes_back_as_itself_with_the_best_so_far(error):
    values = []

    def objective(mask):
        values.append(mask.sum())
        if len(values) == 10:
            raise error
        return values[-1]

    with pytest.raises(type(error)) as raised:
        varsieve.optimize(objective, 30)
    assert raised.value is error
    assert len(values) == 10
    assert error.partial_result.value == min(values[:-1])


def test_it_runs_and_raises_off_the_main_thread():
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(varsieve.optimize, np.sum, 5).result().items == []
        with pytest.raises(KeyError):
            pool.submit(varsieve.optimize, three_bits, 4).result()


def test_a_result_prints_gives_tables_and_pickles():
    result = varsieve.optimize(three_bits, 3, maximize=True, top=2)
    assert "2.1" in repr(result)
    assert "<table" in result._repr_html_()
    assert result.to_frame("top")["items"].tolist() == [[1, 3], [2, 3]]
    assert result.to_frame("trace")["best"].max() == 2.1
    assert "mask" not in result.to_dict()
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.to_dict(), repr(copy), bits(copy.mask)) == (result.to_dict(), repr(result), "101")
