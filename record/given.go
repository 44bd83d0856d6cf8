package record

import (
	"cmp"
	"slices"

	"seoaudit/page"
)

// A Given is a URL from the user's own list, with what that list says of it.
type Given struct {
	// URL may be relative to the home page.
	URL string `json:"url"`
	// Reason is why Search Console says that it is not indexed.
	Reason string `json:"reason,omitempty"`
	Clicks int    `json:"clicks,omitempty"`
	// EarlierClicks are those of the period before, in an export that compares two.
	EarlierClicks int `json:"earlier_clicks,omitempty"`
	// TwoPeriods says that the row's list compares two periods, even if the earlier had no clicks.
	TwoPeriods bool `json:"two_periods,omitempty"`
	// Uncompared says that the clicks may be of other periods than those that a list given with them compares.
	Uncompared bool `json:"uncompared,omitempty"`
	// Superseded says that the clicks are of other periods than those of a comparison that outranks their list.
	Superseded bool `json:"superseded,omitempty"`
	// List tells apart the lists that were given together. A URL's clicks add up within a list, but not across lists.
	List int `json:"list,omitempty"`
	// Truncated says that the row's export has ExportRows rows, and so may leave URLs out.
	Truncated bool `json:"truncated,omitempty"`
}

// ExportRows is the most rows that Search Console exports.
const ExportRows = 1000

// MostClicks returns the clicks of whichever period had more. The receiver may be nil.
func (g *Given) MostClicks() int {
	if g == nil {
		return 0
	}
	return max(g.Clicks, g.EarlierClicks)
}

// With joins what two rows say of one URL. The receiver may be nil.
func (g *Given) With(other Given) *Given {
	if g != nil {
		other.Reason = cmp.Or(g.Reason, other.Reason)
		other.Clicks += g.Clicks
		other.EarlierClicks += g.EarlierClicks
		other.Truncated = other.Truncated || g.Truncated
		other.TwoPeriods = other.TwoPeriods || g.TwoPeriods
		other.Uncompared = other.Uncompared || g.Uncompared
		other.Superseded = other.Superseded || g.Superseded
	}
	return &other
}

// JoinLists returns the rows that were given on two occasions. Where both give a URL clicks, or a reason, only the newer
// are kept, so a list that is given twice counts once. Paths are taken to be on origin.
func JoinLists(origin string, older, newer []Given) []Given {
	older, newer = countOnce(origin, older), countOnce(origin, newer)
	if len(newer) == 0 {
		return older
	}
	olderCompares, newerCompares := ComparesPeriods(older), ComparesPeriods(newer)
	latest := sumByURL(origin, newer)
	areParts := olderCompares && newerCompares && areOneComparison(sumByURL(origin, older), latest)
	superseded := newerCompares && !areParts
	var joined []Given
	for _, row := range older {
		if replacement := latest[row.identity(origin)]; replacement != nil {
			// In a comparison, no clicks in a period is a figure too.
			if replacement.MostClicks() > 0 {
				row.Clicks = 0
			}
			isCompared := newerCompares && replacement.MostClicks() > 0 && !replacement.Uncompared
			if replacement.EarlierClicks > 0 || isCompared {
				row.EarlierClicks = 0
			}
			if replacement.Reason != "" {
				row.Reason = ""
			}
			if row.MostClicks() == 0 && row.Reason == "" {
				continue
			}
		}
		row.Superseded = row.MostClicks() > 0 && (row.Superseded || superseded)
		row.Uncompared = row.MostClicks() > 0 && row.Uncompared && !row.Superseded
		joined = append(joined, row)
	}
	for _, row := range newer {
		row.Uncompared = row.MostClicks() > 0 && (row.Uncompared || olderCompares && !newerCompares)
		joined = append(joined, row)
	}
	return joined
}

// ComparesPeriods reports whether any of the rows comes from a list that compares two periods.
func ComparesPeriods(rows []Given) bool { return slices.ContainsFunc(rows, compares) }

func compares(row Given) bool { return row.TwoPeriods || row.EarlierClicks > 0 }

func sumByURL(origin string, rows []Given) map[string]*Given {
	sums := make(map[string]*Given, len(rows))
	for _, row := range rows {
		key := row.identity(origin)
		sums[key] = sums[key].With(row)
	}
	return sums
}

// areOneComparison reports whether two comparisons can be parts of one, as when it is exported by folder.
func areOneComparison(older, newer map[string]*Given) bool {
	for key, row := range older {
		if row.Superseded {
			continue
		}
		if row.Uncompared || row.disagreesWith(newer[key]) {
			return false
		}
	}
	for _, row := range newer {
		// The periods changed after the older list was given.
		if row.Superseded {
			return false
		}
	}
	return true
}

func (g *Given) disagreesWith(other *Given) bool {
	if g.MostClicks() == 0 || other.MostClicks() == 0 {
		return false
	}
	return g.Clicks != other.Clicks || g.EarlierClicks != other.EarlierClicks
}

// countOnce makes one list of several that were given together. In each period a URL has the most clicks that any of them gives it.
func countOnce(origin string, rows []Given) []Given {
	if !slices.ContainsFunc(rows, func(row Given) bool { return row.List != 0 }) {
		return rows
	}
	type listing struct{ place, list int }
	comparing := map[int]bool{}
	for _, row := range rows {
		if compares(row) {
			comparing[row.List] = true
		}
	}
	var merged []Given
	places := make(map[string]int, len(rows))
	sums := make(map[listing]*Given, len(rows))
	for _, row := range rows {
		key := row.identity(origin)
		place, seen := places[key]
		if !seen {
			place = len(merged)
			places[key] = place
			merged = append(merged, Given{URL: row.URL})
		}
		at := listing{place, row.List}
		sum := sums[at].With(row)
		sums[at] = sum
		kept := &merged[place]
		kept.Reason = cmp.Or(kept.Reason, sum.Reason)
		kept.Clicks = max(kept.Clicks, sum.Clicks)
		kept.EarlierClicks = max(kept.EarlierClicks, sum.EarlierClicks)
		kept.Truncated = kept.Truncated || sum.Truncated
		kept.TwoPeriods = kept.TwoPeriods || sum.TwoPeriods
		ofOnePeriod := row.Clicks > 0 && len(comparing) > 0 && !comparing[row.List]
		kept.Uncompared = kept.Uncompared || row.Uncompared || ofOnePeriod
	}
	for at, sum := range sums {
		// Neither of two comparisons that were given together is the newer.
		if kept := &merged[at.place]; comparing[at.list] && sum.disagreesWith(kept) {
			kept.Uncompared = true
		}
	}
	return merged
}

func (g *Given) identity(origin string) string {
	address, err := page.Resolve(origin+"/", g.URL)
	if err != nil {
		return g.URL
	}
	return page.Identity(address)
}
