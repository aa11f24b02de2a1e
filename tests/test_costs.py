import pytest
from reading_helpers import workbook

from lithoapp import LithoError
from lithoapp.files.costs import read_costs
from lithoapp.files.sources import Source
from lithoapp.wells.legend import Legend, RockClass

LEGEND = Legend((RockClass("1", "Shale", ""), RockClass("2", "Sand", "")))
SAVED = {
    "plain": b"true,1,2\n1,0,2.5\n2,4,0\n",
    "semicolons, another order": b"\xef\xbb\xbf;2;1\r\n1;2,5;0\r\n2;0;4\r\n",
    "title and trailing tabs": b"Costs of mistakes\n\ntrue\t1\t2\t\n1\t0\t2.5\t\n2\t4\t0\t\n",
    "no corner": b'"1" "2"\n"1" 0 2.5\n"2" 4 0\n',
    "codes with decimals": b",1,2\n1.0,0,2.5\n2.0,4,0\n",
    "names, margin and footer": b",,SHALE,Sand\n,Shale,-,2.5\n,sand,4,\n,Agreed in May,,\n",
    "classes last, and remarks": b"1,2,Why,true\n0,2.5,a dry hole,1\n4,0,missed pay,2\n",
    "utf-16": "true\t1\t2\n1\t0\t2.5\n2\t4\t0\n".encode("utf-16"),
    "workbook": workbook(
        Notes=[["From the asset team"]],
        Costs=[[None, "Predicted"], ["True", 1, 2], [1, 0, 2.5], [2, 4, 0]],
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_cost_table_reads_the_same_however_it_was_saved(form):
    costs = read_costs(Source("costs.csv", SAVED[form]))
    assert costs.between(LEGEND).tolist() == [[0, 2.5], [4, 0]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"true,1,2\n1,0,x\n2,4,0\n", "line 2"),
        (b"true,1,2\n1,0,1\n2,,0\n", "line 3"),
        (b"true,1,2\n1,0,-1\n2,4,0\n", "zero or more"),
        (b"true,1,2\n1,0,2,5\n2,4,0\n", "more costs than classes"),
        (b"true;1;2\n1;0;2,375\n2;4;0\n", "2,375 could be"),
        (b"true,1,2\n1,0,1\n3,4,0\n", "same classes"),
        (b"true,1,2\n1,0,1\n2,4,0\n2,5,0\n", "each once"),
        (b"DEPTH,GR\n100,50\n", "same classes"),
        (b"", "empty"),
    ],
)
def test_a_bad_cost_table_is_refused_with_the_reason(data, message):
    with pytest.raises(LithoError, match=f"costs.csv.*{message}"):
        read_costs(Source("costs.csv", data))
