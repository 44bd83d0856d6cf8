package record

import (
	"slices"
	"testing"
)

func TestListsGivenTogetherCountAURLsClicksOnce(t *testing.T) {
	rows := []Given{
		{URL: "/a", Clicks: 5}, {URL: "/a#part", Clicks: 2}, {URL: "/b", Reason: "Soft 404"},
		{URL: "https://a.test/a", Clicks: 6, EarlierClicks: 40, List: 1}, {URL: "/b", Clicks: 3, List: 1, Truncated: true},
	}
	want := []Given{
		{URL: "/a", Clicks: 7, EarlierClicks: 40, Uncompared: true}, {URL: "/b", Reason: "Soft 404", Clicks: 3, Truncated: true},
	}
	for _, got := range [][]Given{
		JoinLists("https://a.test", rows, nil), JoinLists("https://a.test", nil, rows), JoinLists("https://a.test", rows, rows),
	} {
		if !slices.Equal(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestANewerComparisonReplacesBothPeriods(t *testing.T) {
	newer := []Given{{URL: "/a", EarlierClicks: 40}}
	if got := JoinLists("https://a.test", []Given{{URL: "/a", Clicks: 40, EarlierClicks: 50}}, newer); !slices.Equal(got, newer) {
		t.Errorf("got %+v", got)
	}
}
