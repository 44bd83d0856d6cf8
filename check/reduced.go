package check

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"seoaudit/record"
)

// Reduced returns as much of the site as a comparison with another run reads, in about a sixth of the memory.
// It has no URLs slice, no descriptions or headings, few titles and no advisory findings, and nothing in it keeps the whole site alive.
func (s *Site) Reduced() *Site {
	small := &Site{
		Run: s.Run, Crawler: s.Crawler, Origin: s.Origin, Listed: s.Listed, All: s.All, Coverage: s.Coverage, Inventory: s.Inventory,
		table: s.table, byOrigin: map[string]*Robots{}, unreadSitemaps: s.unreadSitemaps, allSitemapsRead: s.allSitemapsRead,
		wordedProblems: s.wordedProblems, oldestExtractor: s.oldestExtractor, uncheckedPages: s.uncheckedPages,
		code: codeFiles{answers: map[record.ID]record.Resource{}, faulty: s.code.faulty, read: s.code.read, unread: s.code.unread},
	}
	c := siteCopier{from: s, to: small, urls: map[*URL]*URL{}, sitemaps: map[*Sitemap]*Sitemap{}, files: map[*Robots]*Robots{}}
	small.Inventory.Pages = nil
	for r := range s.unsettledPages() {
		known := *r.Was
		known.URL = strings.Clone(known.URL)
		small.Inventory.Pages = append(small.Inventory.Pages, known)
	}
	c.copyFiles()
	c.copyFaults()
	small.Home, small.hostHome = c.url(s.Home), c.url(s.hostHome)
	if s.Logs != nil {
		small.Logs = &Logs{Logs: &record.Logs{To: s.Logs.To}, Hits: s.Logs.Hits}
	}
	// Later pages of the home page are told from pages that a parameter chose.
	small.links.secondPages = maps.Clone(s.links.secondPages)
	maps.DeleteFunc(small.links.secondPages, func(p pager, _ string) bool { return !s.isHomePage(s.url(p.first)) })
	small.dropped.streamed.count = s.dropped.streamed.count
	small.packed = c.packURLs()
	return small
}

// packedURLs holds a reduced site's URLs. Most pages of a large site differ in nothing that a comparison reads
// but their address and text, so one model stands for all that are alike.
type packedURLs struct {
	// models holds the URLs that are kept singly, and then, from firstShared, those that stand for many.
	models      []*URL
	firstShared uint32
	// modelOf and textHashes are by id.
	modelOf    []uint32
	textHashes []uint64
	byRank     []record.ID
	// titles is by id too. Only a run with older pages is compared by them.
	titles []string
}

// likeness is all that a comparison reads of a plain URL, other than its address and text.
type likeness struct {
	verdict Verdict
	state   record.State
	status  int
	noindex string
	rule    *Rule
	sitemap *Sitemap
	robots  *Robots

	onSite, html, thin, shell, soft404, onlyLogged bool
	hasCanonical, linked, reached, resource        bool
	known, wasListed, hasHomeTitle, wasByParameter bool
}

func (s *Site) likenessOf(u *URL) likeness {
	return likeness{
		verdict: u.Verdict, state: u.State, status: u.Status, noindex: u.Noindex, rule: u.Rule, sitemap: u.Sitemap, robots: u.robots,
		onSite: u.OnSite, html: u.html, thin: u.thin, shell: u.shell, soft404: u.soft404, onlyLogged: u.onlyLogged,
		hasCanonical: u.Canonical != nil, linked: u.Inlinks > 0, reached: u.Depth >= 0, resource: s.Resource(u),
		known: u.Known != nil, wasListed: u.Known != nil && u.Known.Listed,
		hasHomeTitle: u.Title == s.Home.Title, wasByParameter: u.wasChosenByParameter(),
	}
}

// isPlain reports whether a URL points to no other, and has no details of its own.
func (s *Site) isPlain(u *URL) bool {
	points := u.Redirect != nil || u.Canonicalised() || len(u.Alternates) > 0
	hasDetails := u.Given != nil || u.Failure != nil || u.Google != nil || u.Rendering != nil || u.Crawls != nil
	keepsEarlierTitle := u.wasChosenByParameter() && !s.isChosenByParameter(u)
	return !points && !hasDetails && !keepsEarlierTitle && !u.retired && !s.code.used[u.id]
}

// withID returns the URL that has an id in the run's table.
func (s *Site) withID(id record.ID) *URL {
	p := s.packed
	if p == nil {
		return &s.byID[id]
	}
	model := p.models[p.modelOf[id]]
	if p.modelOf[id] < p.firstShared {
		return model
	}
	u := *model
	u.Address, u.textHash = s.table.Identity(id), p.textHashes[id]
	// The home page's title tells its copies from other pages.
	if u.Title != s.Home.Title {
		u.Title = ""
	}
	if p.titles != nil {
		u.Title = p.titles[id]
	}
	if u.Canonical != nil {
		u.Canonical = &u
	}
	return &u
}

func (s *Site) idAtRank(rank int) record.ID {
	if s.packed == nil {
		return s.sorted[rank].id
	}
	return s.packed.byRank[rank]
}

// everyURL is Met, with each URL's id in the run's table, for a site that may be reduced.
func (s *Site) everyURL() iter.Seq2[record.ID, *URL] {
	return func(yield func(record.ID, *URL) bool) {
		for rank := range s.table.Len() {
			id := s.idAtRank(rank)
			if !yield(id, s.withID(id)) {
				return
			}
		}
	}
}

func (s *Site) hasURL(test func(*URL) bool) bool {
	for _, u := range s.everyURL() {
		if test(u) {
			return true
		}
	}
	return false
}

// HasGiven reports whether the user's lists named any URL that is listed or due.
func (s *Site) HasGiven() bool {
	return s.hasURL(func(u *URL) bool { return u.Given != nil && (u.State != record.NotDue || u.Listed()) })
}

// A siteCopier copies each URL and file once, so that the copies point to each other as the originals do.
type siteCopier struct {
	from, to *Site
	urls     map[*URL]*URL
	sitemaps map[*Sitemap]*Sitemap
	files    map[*Robots]*Robots
	// models holds the copied URLs. A copy's id is its place here, and in the reduced site's arrays.
	models []*URL
}

func (c *siteCopier) copyFiles() {
	for origin, r := range c.from.byOrigin {
		c.to.byOrigin[origin] = c.robots(r)
	}
	for _, r := range c.from.Robots {
		c.to.Robots = append(c.to.Robots, c.robots(r))
	}
	for _, m := range c.from.Sitemaps {
		c.to.Sitemaps = append(c.to.Sitemaps, c.sitemap(m))
	}
	for id, answer := range c.from.code.answers {
		c.to.code.answers[c.url(&c.from.byID[id]).id] = answer
	}
}

func (c *siteCopier) copyFaults() {
	for _, o := range c.from.Outcomes {
		c.to.Outcomes = append(c.to.Outcomes, &Outcome{Check: o.Check, Findings: o.Findings, Skipped: o.Skipped, Caveat: o.Caveat})
	}
	for _, original := range c.from.Causes {
		if original.Check.Advisory() {
			continue
		}
		cause := *original
		cause.Root.affected = nil
		cause.Findings = slices.Clone(cause.Findings)
		for i, f := range cause.Findings {
			cause.Findings[i].Cause, cause.Findings[i].URL = &cause, c.url(f.URL)
		}
		c.to.Causes = append(c.to.Causes, &cause)
	}
}

// packURLs comes last, as a URL that anything points to cannot share a model.
func (c *siteCopier) packURLs() *packedURLs {
	s := c.from
	for _, u := range s.sorted {
		if !s.isPlain(u) {
			c.url(u)
		}
	}
	n := len(s.sorted)
	p := &packedURLs{
		firstShared: uint32(len(c.models)), modelOf: make([]uint32, n), textHashes: make([]uint64, n), byRank: make([]record.ID, n),
	}
	shared := map[likeness]*URL{}
	for rank, u := range s.sorted {
		model := c.urls[u]
		if model == nil {
			like := s.likenessOf(u)
			if shared[like] == nil {
				shared[like] = c.url(u)
			}
			model = shared[like]
		}
		p.byRank[rank], p.modelOf[u.id], p.textHashes[u.id] = u.id, uint32(model.id), u.textHash
	}
	p.models = c.models
	if s.hasOlderPages() {
		for id := range s.byID {
			p.titles = append(p.titles, s.byID[id].Title)
		}
	}
	return p
}

func (c *siteCopier) url(original *URL) *URL {
	if original == nil || c.urls[original] != nil {
		return c.urls[original]
	}
	u := original.clone()
	u.id = record.ID(len(c.models))
	c.urls[original] = u
	c.models = append(c.models, u)
	c.to.links.linkedBy = append(c.to.links.linkedBy, c.from.links.linkedBy[original.id])
	c.to.links.usedBy = append(c.to.links.usedBy, c.from.links.usedBy[original.id])
	c.to.links.usedAs = append(c.to.links.usedAs, c.from.links.usedAs[original.id])
	c.to.code.used = append(c.to.code.used, c.from.code.used[original.id])

	// These are parts of larger blocks of memory.
	u.Address, u.Known = strings.Clone(u.Address), copyOf(u.Known)
	if u.Known != nil {
		u.Known.URL = strings.Clone(u.Known.URL)
	}
	u.descriptionHash, u.hasH1 = 0, false
	u.Canonical, u.Sitemap, u.robots = c.url(u.Canonical), c.sitemap(u.Sitemap), c.robots(u.robots)
	if u.Details != noDetails {
		u.Crawls, u.Redirect = copyOf(u.Crawls), c.url(u.Redirect)
		u.Alternates = slices.Clone(u.Alternates)
		for i, a := range u.Alternates {
			u.Alternates[i].Target = c.url(a.Target)
		}
	}
	return u
}

func copyOf[T any](original *T) *T {
	if original == nil {
		return nil
	}
	value := *original
	return &value
}

func (c *siteCopier) sitemap(original *Sitemap) *Sitemap {
	if original == nil || c.sitemaps[original] != nil {
		return c.sitemaps[original]
	}
	m := &Sitemap{Via: original.Via, Depth: original.Depth, Answer: original.Answer, Verdicts: original.Verdicts}
	c.sitemaps[original] = m
	m.URL = c.url(original.URL)
	for _, hop := range original.Hops {
		m.Hops = append(m.Hops, c.url(hop))
	}
	return m
}

func (c *siteCopier) robots(original *Robots) *Robots {
	if original == nil || c.files[original] != nil {
		return c.files[original]
	}
	r := *original
	c.files[original] = &r
	r.site, r.urls, r.listed, r.access = nil, nil, nil, nil
	r.URL = c.url(r.URL)
	return &r
}
