package html

import (
	"cmp"
	"math"
	"slices"

	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/report/internal/words"
)

// A block is one rule's share of the listed URLs that are blocked.
type block struct {
	Rule  *check.Rule
	Hides map[message.Code]int
}

// Blocks returns the rules that block listed URLs, widest first.
func (v *view) Blocks() shortList[block] {
	hides := map[*check.Rule]map[message.Code]int{}
	for _, u := range v.funnelURLs {
		if u.Listed() && u.Blocked() {
			if hides[u.Rule] == nil {
				hides[u.Rule] = map[message.Code]int{}
			}
			kind, _ := words.Hidden(u)
			hides[u.Rule][kind.Code()]++
		}
	}
	var blocks []block
	for _, rule := range v.rules {
		if hides[rule] != nil {
			blocks = append(blocks, block{rule, hides[rule]})
		}
	}
	slices.SortStableFunc(blocks, func(a, b block) int { return cmp.Compare(b.Rule.Listed, a.Rule.Listed) })
	return cut(blocks, shownBlocks)
}

// ListedWithoutRules counts the listed URLs whose robots.txt was not read, which are the same for every crawler.
func (v *view) ListedWithoutRules() int { return v.Matrix[0].Unknown }

type sitemapRow struct {
	*check.Sitemap
	ID    int
	State message.Message
}

// SitemapTree returns the files in tree order. Of very many it keeps the top ones and those with most to fix.
func (v *view) SitemapTree() shortList[sitemapRow] {
	var rows []sitemapRow
	for i, m := range v.Sitemaps {
		rows = append(rows, sitemapRow{m, i, words.SitemapState(m)})
	}
	faults := func(r sitemapRow) int {
		if !r.Read() {
			return math.MaxInt
		}
		return r.Verdicts.Total() - r.Verdicts[check.Indexable]
	}
	slices.SortStableFunc(rows, func(a, b sitemapRow) int {
		return cmp.Or(cmp.Compare(a.Depth, b.Depth), cmp.Compare(faults(b), faults(a)))
	})
	shown := cut(rows, shownSitemaps)
	slices.SortFunc(shown.Items, func(a, b sitemapRow) int { return cmp.Compare(a.ID, b.ID) })
	return shown
}

var otherPurpose = message.Fixed("html.crawlers.other-purpose", "Other")

type crawlerRow struct {
	check.CrawlerAccess
	ID int
	// Heading is set on the first crawler of each purpose.
	Heading message.Message
}

// Crawlers returns the matrix.
func (v *view) Crawlers() []crawlerRow {
	var rows []crawlerRow
	for i, a := range v.Matrix {
		row := crawlerRow{CrawlerAccess: a, ID: i}
		if i == 0 || a.Crawler.Purpose != v.Matrix[i-1].Crawler.Purpose {
			row.Heading = cmp.Or(a.Crawler.Purpose.Name(), otherPurpose)
		}
		rows = append(rows, row)
	}
	return rows
}

type foundCheck struct {
	*check.Outcome
	Causes shortList[*check.Cause]
}

// found returns the checks that found something, in the order of their worst causes.
func (v *view) found() []foundCheck {
	causes := map[*check.Check][]*check.Cause{}
	for _, c := range v.Causes {
		causes[c.Check] = append(causes[c.Check], c)
	}
	var found []foundCheck
	for _, o := range v.Checks(check.Found) {
		found = append(found, foundCheck{o, cut(causes[o.Check], shownCauses)})
	}
	slices.SortFunc(found, func(a, b foundCheck) int { return v.causeIDs[a.Causes.Items[0]] - v.causeIDs[b.Causes.Items[0]] })
	return found
}

type checkGroup struct {
	Heading  message.Message
	Outcomes []*check.Outcome
}

// Passed groups the checks that found nothing by topic, and NotRun those that were not run by reason.
func (v *view) Passed() []checkGroup {
	return groupChecks(v.Checks(check.Passed), func(o *check.Outcome) message.Message { return o.Check.Wording.Topic })
}

func (v *view) NotRun() []checkGroup {
	return groupChecks(v.Checks(check.NotRun), func(o *check.Outcome) message.Message { return o.Skipped })
}

// Caveats returns what the passed checks could not see.
func (v *view) Caveats() []checkGroup {
	groups := groupChecks(v.Checks(check.Passed), func(o *check.Outcome) message.Message { return o.Caveat })
	return slices.DeleteFunc(groups, func(g checkGroup) bool { return g.Heading.IsZero() })
}

func groupChecks(outcomes []*check.Outcome, heading func(*check.Outcome) message.Message) []checkGroup {
	var groups []checkGroup
	for _, o := range outcomes {
		i := slices.IndexFunc(groups, func(g checkGroup) bool { return g.Heading == heading(o) })
		if i < 0 {
			i = len(groups)
			groups = append(groups, checkGroup{Heading: heading(o)})
		}
		groups[i].Outcomes = append(groups[i].Outcomes, o)
	}
	return groups
}
