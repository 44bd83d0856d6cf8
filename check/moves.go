package check

import (
	"slices"

	"seoaudit/page"
)

// Moves ties an earlier run's pages to their new addresses in a later one, whether or not they can be indexed.
// Without it, a fault that moves with its page would be fixed at one address and new at the other.
type Moves struct {
	earlier, later *Site
	// byOldAddress holds the pages that are now at an address that is new to the site.
	byOldAddress map[string]pageMove
	// relaunched is set when so many addresses have changed that any page may have moved unseen.
	relaunched bool
	// laterFaults is filled when first needed.
	laterFaults map[faultAt]bool
}

// A pageMove is one page in two runs.
type pageMove struct{ from, to *URL }

type faultAt struct {
	check *Check
	url   *URL
}

// MovesSince finds each page by its permanent redirect or, where its address is gone, by a title or text that only one new page has.
// The earlier site may be reduced.
func (s *Site) MovesSince(earlier *Site) *Moves {
	m := &Moves{earlier: earlier, later: s, byOldAddress: map[string]pageMove{}}
	newPages := slices.DeleteFunc(slices.Clone(s.URLs), func(u *URL) bool { return !m.isNewPage(u) })
	if len(newPages) == 0 {
		return m
	}
	byTitle := uniqueBy(newPages, s.URLs, func(u *URL) string { return u.Title })
	byText := uniqueBy(newPages, s.URLs, (*URL).TextHash)
	// A reduced site keeps the titles of these alone.
	titles := map[string]string{}
	for f := range earlier.Faults() {
		titles[f.URL.Address] = f.URL.Title
	}
	indexable, vacated := 0, 0
	for _, was := range earlier.everyURL() {
		if !was.servesPage() {
			continue
		}
		now := s.url(was.Address)
		if was.CanRank() {
			indexable++
			vacated += oneIf(now.Fails() || now.Redirects())
		}
		to := now.permanentEnd()
		if to == nil && now.seemsGone() {
			to = byTitle[titles[was.Address]]
			if to == nil {
				to = byText[was.textHash]
			}
		}
		if to != nil && m.isNewPage(to) {
			m.byOldAddress[was.Address] = pageMove{was, to}
		}
	}
	m.relaunched = vacated >= fewestLost && vacated*lostOneIn >= indexable
	return m
}

func (u *URL) servesPage() bool { return u.html && u.Read() && !u.Fails() && !u.Redirects() }

// seemsGone is true of an address that was not read, too, if the site no longer lists it or links to it.
func (u *URL) seemsGone() bool { return u.Fails() || !u.Read() && !u.Listed() && u.Inlinks == 0 }

// permanentEnd returns the page that a URL redirects to for good, or nil.
func (u *URL) permanentEnd() *URL {
	if !u.Redirects() {
		return nil
	}
	chain := u.Chain()
	redirects := chain.Hops[:len(chain.Hops)-1]
	if !chain.End().servesPage() || carriesWayBack(chain) || slices.ContainsFunc(redirects, (*URL).redirectsProvisionally) {
		return nil
	}
	return chain.End()
}

func (m *Moves) isNewPage(u *URL) bool {
	if !u.OnSite || !u.servesPage() {
		return false
	}
	was := m.earlier.Find(u.Address)
	return was == nil || was.Fails() || was.Redirects()
}

// uniqueBy indexes some pages by a trait. It leaves out one that is empty, or that another page among all has too.
func uniqueBy[T comparable](some, all []*URL, trait func(*URL) T) map[T]*URL {
	pages := map[T]*URL{}
	for _, u := range some {
		pages[trait(u)] = u
	}
	for _, u := range all {
		if u.OnSite && u.servesPage() && pages[trait(u)] != u {
			delete(pages, trait(u))
		}
	}
	var empty T
	delete(pages, empty)
	return pages
}

// Follow returns the key that an earlier finding would have at its page's new address. It is the same if the page has not moved.
func (m *Moves) Follow(k Key) Key {
	if move, moved := m.byOldAddress[k.URL]; moved {
		k.URL = move.to.Address
	}
	return k
}

// Explain reports whether an earlier finding may be absent only because its page has another address.
func (m *Moves) Explain(f *Finding) bool {
	c, was := f.Cause.Check, f.URL
	if c.Robots != nil || c.Sitemap != nil || c.ReportsLoss() || c.Needs&(Referrers|MapRows|VerifiedLogs) != 0 {
		return false // these are faults of a file, a link or the old address itself
	}
	if move, moved := m.byOldAddress[was.Address]; moved {
		return !m.isOpen(move) || !settled(move.to, was) || move.escapesBlock()
	}
	now := m.later.url(was.Address)
	// A temporary redirect is no move, but it does not mend the fault of the page that it leads to either.
	if now.Redirects() && was.servesPage() {
		end := now.Chain().End()
		return c.Needs&OtherPages == 0 && end.servesPage() && m.laterHas(c, end)
	}
	return m.relaunched && !now.Read() && !now.Listed()
}

// isOpen reports whether a page is known to be indexable at its new address.
// The tag that closes staging may have taken the place of the page's own noindex.
func (m *Moves) isOpen(move pageMove) bool {
	return move.to.CanRank() && (move.from.Noindex == "" || len(m.later.setAside) == 0)
}

// escapesBlock reports whether robots.txt would still block the page at its old path.
func (move pageMove) escapesBlock() bool {
	return move.from.Blocked() && move.to.RulesKnown() && !move.to.robots.Rules.Match(page.Path(move.from.Address)).Allowed
}

func (m *Moves) laterHas(c *Check, u *URL) bool {
	if m.laterFaults == nil {
		m.laterFaults = map[faultAt]bool{}
		for f := range m.later.Faults() {
			m.laterFaults[faultAt{f.Cause.Check, f.URL}] = true
		}
	}
	return m.laterFaults[faultAt{c, u}]
}

// Opened gives the earlier verdict of each page that a block or a noindex kept out, and that can be indexed at its new address.
// A page that also replaces an open one is left out.
func (m *Moves) Opened() map[*URL]Verdict {
	opened := map[*URL]Verdict{}
	for _, move := range m.byOldAddress {
		if soFar, seen := opened[move.to]; m.isOpen(move) && (!seen || move.from.Verdict > soFar) {
			opened[move.to] = move.from.Verdict
		}
	}
	for u, was := range opened {
		if was != Blocked && was != Noindex {
			delete(opened, u)
		}
	}
	return opened
}
