package model

import (
	"cmp"
	"iter"
	"slices"

	"seoaudit/check"
	"seoaudit/internal/history"
	"seoaudit/message"
	"seoaudit/report/internal/words"
)

var (
	lostLabel   = message.Fixed("change.pages.lost", "Lost")
	movedLabel  = message.Fixed("change.pages.moved", "Moved")
	gainedLabel = message.Fixed("change.pages.gained", "Gained")

	earlierVerdict = message.Define("change.gained.earlier-verdict", "Was: %[1]s")
	newAddress     = message.Fixed("change.gained.new-address", "The new address of a moved page")
	closedAtOld    = message.Define("change.gained.closed-at-old-address", "Was, at its old address: %[1]s")
	retiredByMap   = message.Fixed("change.lost.retired", "Retired, as the redirect map says")
	notInEarlier   = message.Fixed("change.gained.unknown-before", "Not in the earlier audit")
)

// A PageFate is the pages that were lost, moved, gained or not checked since an earlier run.
type PageFate struct {
	// Key names it in JSON.
	Key           string
	Name          message.Message
	Pages, Clicks int
	// Groups has the one with most clicks first, or else the largest.
	Groups []PageGroup
}

// A PageGroup is the pages that met one fate for one reason.
type PageGroup struct {
	// Why names the rule, tag or answer that did it.
	Why message.Message
	// Pages has those with most clicks first.
	Pages  []history.PageChange
	Clicks int
}

// Extent is "20 pages" or "20 pages, 4,000 clicks".
func (g PageGroup) Extent() message.Message { return words.PagesAndClicks(len(g.Pages), g.Clicks) }

// A ChangedPage is a page with its fate's name and its group's reason.
type ChangedPage struct {
	history.PageChange
	Fate, Why message.Message
}

// LeadsTo returns a moved page's new address, or else where the page's redirect or canonical points. It may be nil.
func (p ChangedPage) LeadsTo() *check.URL {
	if p.Verdict == check.Canonicalised {
		return cmp.Or(p.To, p.Canonical)
	}
	return cmp.Or(p.To, p.Redirect)
}

// All yields the pages, group by group.
func (f PageFate) All() iter.Seq[ChangedPage] {
	return func(yield func(ChangedPage) bool) {
		for _, group := range f.Groups {
			for _, p := range group.Pages {
				if !yield(ChangedPage{p, f.Name, group.Why}) {
					return
				}
			}
		}
	}
}

// PageFates sorts the pages of a comparison, which may be nil. The lost ones come first.
func PageFates(c *history.Changes) []PageFate {
	if c == nil {
		return nil
	}
	return []PageFate{
		newPageFate("lost", lostLabel, c.Pages.Lost, whyLost),
		newPageFate("moved", movedLabel, c.Pages.Moved, func(p history.PageChange) message.Message { return words.WhyMoved(p.URL) }),
		newPageFate("gained", gainedLabel, c.Pages.Gained, whyGained(c)),
		newPageFate("unchecked", words.NotChecked, c.Pages.Unchecked,
			func(p history.PageChange) message.Message { return words.WhyUnchecked(p.URL) }),
	}
}

func whyLost(p history.PageChange) message.Message {
	if p.Retired() {
		return retiredByMap
	}
	return words.WhyLost(p.URL)
}

func whyGained(c *history.Changes) func(history.PageChange) message.Message {
	reasons := map[*check.URL]message.Message{}
	for _, change := range c.Verdicts {
		reasons[change.URL] = earlierVerdict.With(words.Verdict(change.Was))
	}
	for _, moved := range c.Pages.Moved {
		reasons[moved.To] = newAddress
	}
	for u, was := range c.Pages.Opened {
		reasons[u] = closedAtOld.With(words.Verdict(was))
	}
	return func(p history.PageChange) message.Message { return cmp.Or(reasons[p.URL], notInEarlier) }
}

func newPageFate(key string, name message.Message, pages []history.PageChange, why func(history.PageChange) message.Message) PageFate {
	fate := PageFate{Key: key, Name: name, Pages: len(pages)}
	groups := map[message.Message]*PageGroup{}
	for _, p := range pages {
		reason := why(p)
		if groups[reason] == nil {
			groups[reason] = &PageGroup{Why: reason}
		}
		group := groups[reason]
		group.Pages = append(group.Pages, p)
		group.Clicks += p.Clicks
		fate.Clicks += p.Clicks
	}
	for _, group := range groups {
		slices.SortStableFunc(group.Pages, func(a, b history.PageChange) int { return cmp.Compare(b.Clicks, a.Clicks) })
		fate.Groups = append(fate.Groups, *group)
	}
	slices.SortFunc(fate.Groups, func(a, b PageGroup) int {
		return cmp.Or(cmp.Compare(b.Clicks, a.Clicks), cmp.Compare(len(b.Pages), len(a.Pages)), message.Compare(a.Why, b.Why))
	})
	return fate
}
