package check

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"seoaudit/page"
	"seoaudit/record"
)

// Many pages are lost if they are at least fewestLost, and one in lostOneIn of those that could be indexed.
const (
	fewestLost = 5
	lostOneIn  = 10
)

// A Recalled is a page of an inventory, with what has become of it.
type Recalled struct {
	Was  *record.KnownPage
	Now  *URL
	Fate Fate
	// To is where a moved page is now.
	To *URL
}

// Recall yields what has become of each of an inventory's pages.
func (s *Site) Recall(pages []record.KnownPage) iter.Seq[Recalled] {
	return func(yield func(Recalled) bool) {
		for i := range pages {
			r := Recalled{Was: &pages[i], Now: s.url(pages[i].URL), Fate: PageUnknown}
			if r.Now.OnSite || r.Was.AnyHost {
				r.Fate, r.To = s.fateSince(r.Was, r.Now)
			}
			if !yield(r) {
				return
			}
		}
	}
}

// ManyLost returns the pages that were lost since the last run, if they are many.
func (s *Site) ManyLost() []*URL {
	var lost []*URL
	before, failedGate := 0, 0
	for r := range s.Recall(s.Inventory.Pages) {
		if r.Was.Watched() && !r.Was.FailedGate {
			continue
		}
		before++
		if r.Fate == PageLost && !r.Now.retired {
			lost = append(lost, r.Now)
			failedGate += oneIf(r.Was.FailedGate)
		}
	}
	// A loss that has failed a gate does not shrink because the site has grown.
	isLargeShare := len(lost)*lostOneIn >= before || failedGate >= fewestLost
	if len(lost) < fewestLost || !isLargeShare {
		return nil
	}
	return lost
}

// NextInventory returns what the next run is to account for: the pages that can be indexed,
// those that are lost, and those of this run's inventory that it could not check.
func (s *Site) NextInventory() record.Inventory {
	pages := slices.Grow(s.CarriedPages(), s.All[Indexable])
	pages = slices.AppendSeq(pages, s.IndexablePages())
	slices.SortFunc(pages, compareKnown)
	return record.Inventory{Since: s.Run.Started, Crawler: s.Crawler.Token, Pages: pages}
}

// IndexablePages yields the part of NextInventory that can be indexed now.
func (s *Site) IndexablePages() iter.Seq[record.KnownPage] {
	return func(yield func(record.KnownPage) bool) {
		for id, u := range s.everyURL() {
			if !u.CanRank() || !s.Owns(u) {
				continue
			}
			known := record.KnownPage{URL: s.table.Spelling(id), Title: u.Title, Clicks: u.Given.MostClicks(), Listed: s.seemsListed(u)}
			s.noteChoiceByParameter(&known, u)
			if !yield(known) {
				return
			}
		}
	}
}

func compareKnown(a, b record.KnownPage) int { return strings.Compare(a.URL, b.URL) }

// unsettledPages yields the pages of the run's inventory that the next run must be told of, though they are not indexable on the site.
func (s *Site) unsettledPages() iter.Seq[Recalled] {
	return func(yield func(Recalled) bool) {
		for r := range s.Recall(s.Inventory.Pages) {
			// Another crawler's page may have been closed to this one all along.
			closed := r.Now.Verdict == Blocked || r.Now.Verdict == Noindex
			// A page that is still on the old domain is not among the site's, and may yet be lost.
			settled := r.Fate == PageKept && r.Now.OnSite || r.Fate == PageMoved || r.Now.retired || closed && !s.hasOwnInventory()
			if !settled && !yield(r) {
				return
			}
		}
	}
}

// CarriedPages returns the part of NextInventory that comes from this run's own: the pages that are lost or unchecked.
func (s *Site) CarriedPages() (pages []record.KnownPage) {
	for r := range s.unsettledPages() {
		known := *r.Was
		known.Clicks = r.Now.mostClicks(r.Was)
		known.Listed = s.seemsListed(r.Now)
		if r.Fate == PageKept {
			known.Lost, known.FailedGate = nil, false
		}
		if r.Fate == PageLost {
			known.Lost = cmp.Or(known.Lost, &s.Run.Started)
			// A run that left pages unchecked may have seen only part of the loss.
			known.FailedGate = known.FailedGate && s.uncheckedPages > 0
		}
		pages = append(pages, known)
	}
	slices.SortFunc(pages, compareKnown)
	return pages
}

// Owns reports whether a page is the site's. The host's home page is not that of a site in a folder.
// Nor is an address that only the logs name, as the next audit may have other logs.
func (s *Site) Owns(u *URL) bool {
	if u.onlyLogged {
		return false
	}
	return u.OnSite && (!s.InFolder() || u.Listed() || u.Known != nil || record.Within(page.Path(u.Address), s.Folder()))
}

// seemsListed is true of a page that was listed before, too, if it may be in a sitemap that could not be read.
func (s *Site) seemsListed(u *URL) bool {
	return u.Listed() || u.Known != nil && u.Known.Listed && len(s.unreadSitemaps) > 0
}

func (s *Site) hasOwnInventory() bool { return s.Inventory.Crawler == s.Crawler.Token }

// onOldHost reports whether a page is off the site, and due all the same for a run that the user chose.
func (u *URL) onOldHost() bool {
	return u.givenOnOldHost || !u.OnSite && u.Known != nil && u.Known.AnyHost
}

// mostClicks takes a page of an inventory, which may be nil.
func (u *URL) mostClicks(was *record.KnownPage) int {
	if was == nil {
		return u.Given.MostClicks()
	}
	return max(u.Given.MostClicks(), was.Clicks)
}

// tieInventory gives the URLs what earlier runs knew of them.
func (s *Site) tieInventory() {
	for i, known := range s.Inventory.Pages {
		s.url(known.URL).Known = &s.Inventory.Pages[i]
	}
}

// shareTitle returns the title that the inventory holds if it is the same, so that it is in memory once.
func (u *URL) shareTitle(title string) string {
	if u.Known != nil && u.Known.Title == title {
		return u.Known.Title
	}
	return title
}

// applyInventory counts the inventory's unchecked pages, and marks the URLs that are due for its sake alone.
func (s *Site) applyInventory() {
	for r := range s.Recall(s.Inventory.Pages) {
		if r.Fate == PageUnknown {
			s.uncheckedPages++
		}
		markWithTargets(r.Now, true)
	}
	if len(s.Inventory.Pages) == 0 {
		return
	}
	markWithTargets(s.Home, false)
	oldOrigins := s.Inventory.OldOrigins(s.Run)
	for _, u := range s.URLs {
		u.givenOnOldHost = u.Given != nil && oldOrigins[page.Origin(u.Address)]
		if u.Listed() || u.Given != nil || u.Depth >= 0 || !u.forInventory {
			markWithTargets(u, false)
		}
	}
}

// markWithTargets sets forInventory on a URL and on those that it leads to.
func markWithTargets(u *URL, forInventory bool) {
	u.forInventory = forInventory
	follow := func(target *URL) {
		if target != nil && target.forInventory != forInventory {
			markWithTargets(target, forInventory)
		}
	}
	follow(u.Redirect)
	follow(u.Canonical)
	for _, a := range u.Alternates {
		follow(a.Target)
	}
}
