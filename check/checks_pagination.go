package check

import (
	"regexp"
	"strings"

	"seoaudit/message"
)

var (
	laterPagesNameFirst = message.Define("root.later-pages-name-first", "Later pages of lists name the first")
	canonicalIsFirst    = message.Define("evidence.canonical-is-first", "Canonical is %[1]s, the first page of the list")
	blocksLaterPage     = message.Define("evidence.blocks-later-page", "%[1]s; the list starts at %[2]s")
)

var paginationChecks = topic("Pagination",
	Check{Owner: Developer, Source: Source{"Google: Pagination and incremental page loading",
		googleDocs + "specialty/ecommerce/pagination-and-incremental-page-loading"}},
	&Check{
		ID: "pagination-blocked", Severity: Warning, Needs: Text | Rules | Referrers, Owner: SEO, Lifting: LiftIfUnmeant,
		Title: "Lists whose next page is blocked",
		Step:  "Let search engines read on in a list, to %[1]s",
		When: "A linked, unlisted later page of an indexable list is disallowed. Only the first such page of each list is reported. " +
			"Sorted, filtered and searched lists are left out.",
		Why:     "Search engines see only the start of the list, and miss the links to all that comes after.",
		Fix:     "Allow the numbered pages of each list. Sorted and filtered versions can stay blocked.",
		Confirm: confirmRobots,
		Site:    blockedLists,
	},
	&Check{
		ID: "canonical-to-first-page", Severity: Warning, Needs: Content, Signs: OfCanonical,
		Title:   "Later pages of a list that name the first as their original",
		Step:    "Stop marking %[1]s as a copy of the list's first page",
		When:    "A later page of a list has other text than the first, and names the first as its canonical.",
		Why:     "Search engines may drop the later pages, and with them the links to what they list.",
		Fix:     "Give each page of a list its own address as its canonical, with the page number.",
		Confirm: "View the source of a list's second page: its canonical should name that page.",
		URL: func(u *URL, report Report) {
			if u.namesFirstPage {
				root := Root{What: laterPagesNameFirst.With(), Sources: u.canonicalSources()}
				report(root, canonicalIsFirst.WithText(u.Canonical.Address))
			}
		},
	},
)

// namesFirstPage reports whether a later page of a list has the first as its canonical.
// With the same text it is a true copy, as where the server ignores the number.
func (s *Site) namesFirstPage(u *URL) bool {
	if !u.OnSite || !u.html || u.Refreshes || !u.Canonicalised() {
		return false
	}
	named := u.Canonical
	if named.Fails() || named.Canonicalised() || named.textHash == u.textHash {
		return false
	}
	first, later := s.firstPage(u)
	if !later {
		return false
	}
	namedFirst, namedLater := s.firstPage(named)
	return !namedLater && sameButForSlash(first, namedFirst)
}

// variantParameter matches the parameters that sort, filter or search a list.
var variantParameter = regexp.MustCompile(`(?i)[?&](q|s|query|dir|limit|[^=&]*(sort|order|filter|search)[^=&]*)=`)

// blockedList returns the first page of the list that a block on a URL cuts short, or nil.
func (s *Site) blockedList(u *URL) *URL {
	if !u.Blocked() || !u.linked() || u.Listed() || u.Fails() || variantParameter.MatchString(u.Address) {
		return nil
	}
	address, later := s.firstPage(u)
	first := s.Find(address)
	if !later || first == nil || first.Verdict != Indexable || first.textHash == u.textHash {
		return nil
	}
	// Other parameters narrow a list that exists without them, unless the sitemap shows that they make a list of its own.
	if file, _, hasQuery := strings.Cut(address, "?"); hasQuery && !first.Listed() {
		if whole := s.Find(file); whole != nil && whole.html {
			return nil
		}
	}
	return first
}

func blockedLists(s *Site, about func(*URL) Report) {
	next := map[*URL]*URL{}
	for _, u := range s.sorted {
		first := s.blockedList(u)
		// Addresses come in order, so the first of the shortest has the lowest number.
		if first != nil && (next[first] == nil || len(u.Address) < len(next[first].Address)) {
			next[first] = u
		}
	}
	for first, u := range next {
		about(u)(u.Rule.root(), blocksLaterPage.WithText(u.Rule.Text, first.Address))
	}
}
