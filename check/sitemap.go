package check

import (
	"regexp"
	"slices"
	"strings"

	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/record"
	"seoaudit/sitemap"
)

// A Sitemap is one file, or one address that should have led to a file.
type Sitemap struct {
	// URL is the file's final address if a sitemap was found there, and else the address as it was given.
	URL *URL
	// Hops holds the address as it was given and each redirect from it.
	Hops   []*URL
	Via    record.Via
	Parent *Sitemap
	Depth  int
	// Answer is that of the last hop, or nil if a limit kept the audit from asking.
	Answer *record.Sitemap
	// Verdicts counts the URLs that it lists, or for an index those below it.
	Verdicts Tally

	// undeclared is set where robots.txt is known to lead crawlers neither to the file nor to all that it lists.
	undeclared bool
	nested     []*Sitemap // the indexes that it lists
	// family is the same for the numbered files that one generator writes, however many there are.
	family string
	// name is its path, or a pattern if it is one of many.
	name string
	// vouchedBy remembers the answers of isVouchedForBy.
	vouchedBy map[*Robots]bool
}

// Answered reports whether the address gave an answer that can be held against the site.
func (m *Sitemap) Answered() bool { return m.Answer != nil && m.Answer.Failure == nil }

// Read reports whether a sitemap was found there, though it may have faults.
func (m *Sitemap) Read() bool { return m.Answered() && m.Answer.Summary.Format != sitemap.Unknown }

func (m *Sitemap) has(kind sitemap.ProblemKind) bool {
	return slices.ContainsFunc(m.Answer.Summary.Problems, func(p sitemap.Problem) bool { return p.Kind == kind })
}

// isVouchedForBy reports whether another host's robots.txt names the file, or an index above it, which may then list that host's pages.
func (m *Sitemap) isVouchedForBy(r *Robots) bool {
	if m == nil || r == nil {
		return false
	}
	if m.vouchedBy == nil {
		m.vouchedBy = map[*Robots]bool{}
	}
	if _, known := m.vouchedBy[r]; !known {
		named := r.Answer.VouchesFor(&r.site.Run.Site)
		isNamed := func(hop *URL) bool { return slices.Contains(named, hop.Address) }
		m.vouchedBy[r] = slices.ContainsFunc(m.Hops, isNamed) || m.Parent.isVouchedForBy(r)
	}
	return m.vouchedBy[r]
}

// predates reports whether the file was read by a version of the audit before this record.SitemapVersion.
func (m *Sitemap) predates(version int) bool { return m.Read() && m.Answer.Version < version }

// root is for a fault of the file itself.
func (m *Sitemap) root(line int) Root { return Root{In: m.family, Line: line, sitemap: m.name} }

// entriesRoot is for a fault of the URLs that the file lists.
func (m *Sitemap) entriesRoot(what message.Code) Root {
	return Root{What: what.With(), In: m.family, sitemap: m.name}
}

// listings is how each URL is listed, by id.
type listings struct {
	// count leaves out feeds, and news, image and video entries.
	count   []int32
	forGood []bool // see ListedForGood
	second  map[record.ID]*Sitemap
	// imageIn has the images that are known from a sitemap alone.
	imageIn map[record.ID]*Sitemap
}

func newListings(urls int) listings {
	return listings{make([]int32, urls), make([]bool, urls), map[record.ID]*Sitemap{}, map[record.ID]*Sitemap{}}
}

type sitemapTree struct {
	site    *Site
	answers map[record.ID]*record.Sitemap
	files   map[*URL]*Sitemap
}

func (s *Site) readSitemaps(answers []*record.Sitemap) {
	t := sitemapTree{s, map[record.ID]*record.Sitemap{}, map[*URL]*Sitemap{}}
	for _, answer := range answers {
		t.answers[answer.URL] = answer
	}
	for _, root := range t.roots() {
		t.visit(root.URL, root.Via, nil)
	}
	s.nameFamilies()
	s.allSitemapsRead = len(s.unreadSitemaps)+len(s.SitemapLines.Unread) == 0
	s.sitemapURLs = map[*URL]bool{}
	s.wordedProblems = map[string]bool{}
	for _, m := range s.Sitemaps {
		for _, hop := range m.Hops {
			s.sitemapURLs[hop] = true
		}
		if m.Answered() {
			s.list(m)
		}
		if slices.ContainsFunc(m.Answer.Summary.Problems, func(p sitemap.Problem) bool { return p.Text.IsLiteral() }) {
			s.wordedProblems[m.URL.Address] = true
		}
		s.allSitemapsRead = s.allSitemapsRead && m.Read() && !m.has(sitemap.Malformed)
	}
}

func (t sitemapTree) visit(id record.ID, via record.Via, parent *Sitemap) *Sitemap {
	s := t.site
	m := &Sitemap{URL: &s.byID[id], Via: via, Parent: parent}
	for {
		m.Hops = append(m.Hops, &s.byID[id])
		m.Answer = t.answers[id]
		if !m.Answered() || m.Answer.Redirect == nil || len(m.Hops) > record.MaxHops {
			break
		}
		if slices.Contains(m.Hops, &s.byID[*m.Answer.Redirect]) {
			break
		}
		id = *m.Answer.Redirect
	}
	if m.Read() {
		m.URL = &s.byID[id]
	}
	if known := t.files[m.URL]; known != nil {
		return known
	}
	t.files[m.URL] = m

	if !m.Answered() || m.Answer.Status >= 500 {
		unread := &URL{Address: m.URL.Address, Details: noDetails}
		if m.Answer != nil {
			unread.Status, unread.ownDetails().Failure = m.Answer.Status, m.Answer.Failure
		}
		s.unreadSitemaps = append(s.unreadSitemaps, unread)
	}
	if via == record.Guessed && !m.Read() || m.Answer == nil {
		return m // a failed guess is nobody's fault
	}
	if parent != nil {
		m.Depth = parent.Depth + 1
	}
	s.Sitemaps = append(s.Sitemaps, m)
	for _, id := range m.Answer.Children {
		child := t.visit(id, record.Child, m)
		if child.Read() && child.Answer.Summary.Format == sitemap.Index {
			m.nested = append(m.nested, child)
		}
	}
	return m
}

var (
	numbers = regexp.MustCompile(`\d+`)
	// serial matches the number of a file with what sets it off, as the first file often has neither.
	serial = regexp.MustCompile(`[?&][^?&=]*=\d+\b|[-_./]?\d+`)
)

// manyFiles is how many numbered sitemaps are shown as one pattern.
const manyFiles = 4

func (s *Site) nameFamilies() {
	sizes := map[string]int{}
	for _, m := range s.Sitemaps {
		path := page.Path(m.URL.Address)
		m.family = "/" + serial.ReplaceAllString(path[1:], "")
		m.name = numbers.ReplaceAllString(path, "*")
		sizes[m.name]++
	}
	for _, m := range s.Sitemaps {
		if sizes[m.name] >= manyFiles {
			continue
		}
		path, query, hasQuery := strings.Cut(page.Path(m.URL.Address), "?")
		m.name = path
		if hasQuery {
			m.name += "?" + numbers.ReplaceAllString(query, "*") // Shopify's ?from=1&to=5 changes with every product
		}
	}
}

func (s *Site) list(m *Sitemap) {
	// A feed is there to repeat the newest pages of the full sitemap.
	feed := m.Answer.Summary.Format == sitemap.RSS || m.Answer.Summary.Format == sitemap.Atom
	for _, l := range m.Answer.Listings {
		if u := &s.byID[l.URL]; u.Sitemap == nil {
			u.Sitemap = m
		}
		if !feed && !m.URL.Blocked() {
			s.listings.forGood[l.URL] = true
		}
		if !l.Media && !feed {
			s.listings.count[l.URL]++
			if s.listings.count[l.URL] == 2 {
				s.listings.second[l.URL] = m
			}
		}
	}
	for _, a := range m.Answer.Alternates {
		key := language{code: m.Answer.Languages[a.Language], relative: a.Relative, source: FromSitemap}
		s.addAlternate(&s.byID[a.Page], &s.byID[a.Target], key)
	}
}

// countSitemaps gives each file the verdicts of its URLs, counting each once for a file.
func (s *Site) countSitemaps() {
	countedIn := make([]*Sitemap, len(s.byID))
	for _, m := range s.Sitemaps {
		if !m.Answered() {
			continue
		}
		s.useListedImages(m)
		for _, l := range m.Answer.Listings {
			u := &s.byID[l.URL]
			// An index counts a URL once too, as far as the previous file that listed it shows.
			for above := m; above != nil && !countedIn[l.URL].within(above); above = above.Parent {
				above.Verdicts[u.Verdict]++
			}
			countedIn[l.URL] = m
		}
	}
}

func (m *Sitemap) within(other *Sitemap) bool {
	for ; m != nil; m = m.Parent {
		if m == other {
			return true
		}
	}
	return false
}

// ListedForGood reports whether a URL has an entry that crawlers may read and that lasts, unlike one in a feed.
func (s *Site) ListedForGood(u *URL) bool { return u.Listed() && s.listings.forGood[u.id] }

// Listings returns the URLs that a file lists, in its own order and with its repeats.
func (s *Site) Listings(m *Sitemap) []*URL {
	var urls []*URL
	if m.Answered() {
		for _, l := range m.Answer.Listings {
			urls = append(urls, &s.byID[l.URL])
		}
	}
	return urls
}
