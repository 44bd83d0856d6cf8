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
	// Headline counts the rows that work. Caveats tells of rows that were not tested and pages that have none, if any.
	Headline, Caveats message.Message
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
type MapRow struct{ *check.MapRow }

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
	return message.Join(m.Headline, m.Caveats)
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
	working, workingClicks, untested := 0, 0, 0
	for _, g := range m.Groups {
		m.Clicks += g.Clicks
		switch g.Rows[0].Result {
		case check.MapOK:
			working, workingClicks = len(g.Rows), g.Clicks
		case check.MapUnverified:
			untested = len(g.Rows)
		}
	}
	m.Headline = words.MapHeadline(working, len(m.Rows), workingClicks, m.Clicks)
	m.Caveats = message.Join(words.MapUntested(untested), words.MapOmissions(len(unmapped), unmappedClicks))
	return m
}

func worstFirst(all []check.MapRow) []MapRow {
	rows := make([]MapRow, len(all))
	for i := range all {
		rows[i] = MapRow{&all[i]}
	}
	rank := func(r MapRow) int { return slices.Index(words.MapResultOrder, r.Result) }
	slices.SortStableFunc(rows, func(a, b MapRow) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), message.Compare(a.Label(), b.Label()), cmp.Compare(b.Clicks, a.Clicks))
	})
	return rows
}

// groupMapRows counts the clicks of an address that has several rows once, under its worst result.
func groupMapRows(rows []MapRow) (groups []MapGroup) {
	counted := map[string]bool{}
	for _, row := range rows {
		if len(groups) == 0 || groups[len(groups)-1].Label != row.Label() {
			groups = append(groups, MapGroup{Label: row.Label(), Works: row.Result == check.MapOK})
		}
		group := &groups[len(groups)-1]
		group.Rows = append(group.Rows, row)
		if !counted[row.OldAddress()] {
			counted[row.OldAddress()] = true
			group.Clicks += row.Clicks
		}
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
