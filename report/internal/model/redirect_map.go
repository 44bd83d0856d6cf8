package model

import (
	"cmp"
	"slices"

	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/record"
	"seoaudit/report/internal/words"
)

// A RedirectMap is how the user's map fared, and what it leaves out.
type RedirectMap struct {
	// Headline counts the rows that work. Omissions tells of the pages that have no row, if any.
	Headline, Omissions message.Message
	Tally               words.MapTally
	// Rows has the worst result first, and then the most clicks. Groups holds the same rows by result.
	Rows   []MapRow
	Groups []MapGroup
	// Clicks are those of the rows' old addresses and of the Unmapped pages.
	Clicks int
	// Unmapped and Unchecked are as in check.Site.Unmapped.
	Unmapped  []OldPage
	Unchecked int
}

// A MapRow is a row of the map, which can put itself into words.
type MapRow struct {
	*check.MapRow
	// countedClicks is 0 for all but the worst row of an address, so that its clicks count once.
	countedClicks int
}

// OldAddress is a URL or a pattern.
func (r MapRow) OldAddress() string { return words.MapOld(r.MapRow) }

// Target says where the row should lead.
func (r MapRow) Target() message.Message { return words.MapExpected(r.MapRow) }

// Label names its result.
func (r MapRow) Label() message.Message { return words.MapResult(r.MapRow) }

// Evidence says what happens at the old address.
func (r MapRow) Evidence() message.Message { return words.MapEvidence(r.MapRow) }

// A MapGroup is the rows with one result.
type MapGroup struct {
	Label  message.Message
	Works  bool
	Rows   []MapRow
	Clicks int
}

// An OldPage is a page that nobody mapped.
type OldPage struct{ check.OldPage }

// Now says what has become of it.
func (p OldPage) Now() message.Message { return words.OldPageState(p.OldPage) }

// Line sums the map up. It says nothing for a nil map.
func (m *RedirectMap) Line() message.Message {
	if m == nil {
		return nothing
	}
	return message.Join(m.Headline, m.Omissions)
}

// newRedirectMap returns nil if the user gave no map.
func newRedirectMap(site *check.Site) *RedirectMap {
	if len(site.RedirectMap) == 0 {
		return nil
	}
	m := &RedirectMap{Rows: worstFirst(site.RedirectMap)}
	m.Groups = groupMapRows(m.Rows)
	unmapped, unchecked := site.Unmapped()
	m.Unchecked = unchecked
	unmappedClicks := 0
	for _, p := range unmapped {
		m.Unmapped = append(m.Unmapped, OldPage{p})
		unmappedClicks += p.Clicks
	}
	m.Clicks = unmappedClicks
	for _, g := range m.Groups {
		m.Clicks += g.Clicks
	}
	m.Tally = tallyMap(m.Rows, m.Clicks)
	m.Headline = words.MapHeadline(m.Tally)
	m.Omissions = words.MapOmissions(len(unmapped), unmappedClicks)
	return m
}

func tallyMap(rows []MapRow, clicks int) words.MapTally {
	t := words.MapTally{Clicks: clicks}
	for _, row := range rows {
		switch {
		case row.Result == check.MapUnverified:
			t.Untested++
			if row.Clicks > 0 {
				t.Clicks = 0 // nobody knows whether they are covered
			}
		case row.AwaitsSiteNoindex:
			t.Hidden++
		case row.Works() && row.Retired():
			t.Working++
			t.Retired++
		case row.Works():
			t.Working++
			t.Covered += row.countedClicks
		}
	}
	t.Tested = len(rows) - t.Untested
	return t
}

func worstFirst(all []check.MapRow) []MapRow {
	rows := make([]MapRow, len(all))
	for i := range all {
		rows[i] = MapRow{MapRow: &all[i]}
	}
	rank := func(r MapRow) int {
		if r.NoReplacement {
			return slices.Index(words.MapResultOrder, check.MapBadTarget)
		}
		return slices.Index(words.MapResultOrder, r.Result)
	}
	slices.SortStableFunc(rows, func(a, b MapRow) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), message.Compare(a.Label(), b.Label()), cmp.Compare(b.Clicks, a.Clicks))
	})
	counted := map[string]bool{}
	for i, row := range rows {
		if !counted[row.OldAddress()] {
			counted[row.OldAddress()] = true
			rows[i].countedClicks = row.Clicks
		}
	}
	return rows
}

func groupMapRows(rows []MapRow) (groups []MapGroup) {
	for _, row := range rows {
		if len(groups) == 0 || groups[len(groups)-1].Label != row.Label() {
			groups = append(groups, MapGroup{Label: row.Label(), Works: row.Works()})
		}
		group := &groups[len(groups)-1]
		group.Rows = append(group.Rows, row)
		group.Clicks += row.countedClicks
	}
	return groups
}

// MapAsGiven returns the rows of the user's redirect map, without their results.
func (r *Report) MapAsGiven() []record.Mapping {
	rows := make([]record.Mapping, len(r.site.RedirectMap))
	for i, row := range r.site.RedirectMap {
		rows[i] = row.Mapping
	}
	return rows
}
