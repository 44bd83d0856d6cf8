package check

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
	"strings"

	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/platform"
	"seoaudit/record"
	"seoaudit/robots"
)

var (
	robotsNotRequested = message.Define("reason.robots-not-requested", "it was not requested")
)

// A Site is a judged record.
type Site struct {
	Run     *record.Run
	Crawler robots.Crawler
	// Origin and Home are where the home page ended up. For a site that lives in a folder, Home is that folder.
	Origin string
	Home   *URL
	// URLs holds those that are listed or due, by address, without the variants that only the logs name.
	URLs []*URL
	// Listed counts the sitemaps' URLs, and All counts URLs.
	Listed, All Tally
	// Robots has the files of the site's origins, the home page's first.
	Robots []*Robots
	// Sitemaps has each file after the index that lists it.
	Sitemaps []*Sitemap
	// SitemapLines is empty without a draft.
	SitemapLines SitemapLines
	Matrix       []CrawlerAccess
	// Outcomes has an element for each check of the catalogue. Causes is ranked, worst first.
	Outcomes []*Outcome
	Causes   []*Cause
	Coverage Coverage
	// RedirectMap has the rows of the user's map, in its order. It is nil without one.
	RedirectMap []MapRow
	BadLinks    BadLinks
	// Google is nil unless Search Console was asked.
	Google *record.Google
	// Logs is nil unless the user gave access logs.
	Logs *Logs
	// Inventory holds the pages that the run was to account for.
	Inventory record.Inventory

	// setAside holds the tags that close all of staging.
	setAside  []page.Tag
	hostHome  *URL
	platform  platform.Set
	table     *record.URLs
	byID      []URL
	sorted    []*URL // every URL met
	byOrigin  map[string]*Robots
	links     linkGraph
	needs     blockedNeeds
	code      codeFiles
	dropped   droppedSignals
	listings  listings
	words     wordShelves
	tags      map[page.Tag]*tag
	languages map[language]*language
	// unreadSitemaps are addresses that may hide listed URLs.
	unreadSitemaps  []*URL
	allSitemapsRead bool
	sitemapURLs     map[*URL]bool
	// wordedProblems holds the addresses of the sitemaps whose problems were stored as sentences.
	wordedProblems map[string]bool
	// oldestExtractor is the least version among the pages that were read, or 0 without any.
	oldestExtractor int
	// minorFolders holds the folders that stand for no template of their own. It is filled when first needed.
	minorFolders map[string]bool
	// uncheckedPages counts those of the inventory whose fate is unknown.
	uncheckedPages int
	// packed takes the place of byID and sorted in a site that is Reduced.
	packed *packedURLs
}

// HomeRobots returns the robots.txt of the home page's origin.
func (s *Site) HomeRobots() *Robots { return s.Robots[0] }

// Options changes what a record is judged by. The zero value keeps the run's own settings.
type Options struct {
	Crawler string
	// Draft, unless nil, takes the place of the site's robots.txt.
	Draft []byte
	// Beside, unless nil, is a reduced site that stays in memory meanwhile. The addresses that both have are then held once.
	Beside *Site
}

// Judge gives the verdicts and findings for a finished record. It reads the pages once, and again for bad links and for a draft.
func Judge(r *record.Record, o Options) (*Site, error) {
	crawler, err := robots.Lookup(cmp.Or(o.Crawler, r.Run.Settings.Crawler))
	if err != nil {
		return nil, err
	}
	if o.Draft == nil {
		o.Draft = r.Run.Settings.Draft
	}
	if o.Beside != nil {
		o.Beside.table.ShareWith(r.URLs)
	}
	s, err := judge(r, crawler, o.Draft)
	if err == nil {
		err = s.listBadLinks(r, MostBadLinks)
	}
	if err != nil || o.Draft == nil || !s.HomeRobots().Live.Known() {
		return s, err
	}
	live, err := judge(r, crawler, nil)
	if err != nil {
		return nil, err
	}
	s.blameDraft(live)
	return s, nil
}

func judge(r *record.Record, crawler robots.Crawler, draft []byte) (*Site, error) {
	r, closing, err := setAside(r)
	if err != nil {
		return nil, err
	}
	s := newSite(r, crawler)
	s.setAside = closing
	s.applyRobots(r.Robots, draft)
	s.readSitemaps(r.Sitemaps)
	s.adoptListedFolder()
	s.readCode()
	for _, given := range r.Given {
		if address, err := page.Resolve(s.Origin+"/", given.URL); err == nil {
			u := s.url(address)
			u.ownDetails().Given = u.Given.With(given)
		}
	}

	s.tieInventory()
	s.markLogged()
	pageChecks := slices.DeleteFunc(slices.Clone(s.Outcomes), func(o *Outcome) bool { return o.Check.Page == nil })
	err = s.readPages(r, func(seen *record.Page) {
		s.noteExtractor(seen)
		if s.setAsideLoggedFile(seen) {
			return
		}
		p := s.observe(seen)
		if p == nil {
			return
		}
		for _, o := range pageChecks {
			if !s.TooOldFor(o.Check) {
				o.Check.Page(p, o.about(p.URL))
			}
		}
	})
	if err != nil {
		return nil, err
	}

	s.words.finish()
	s.count()
	s.adoptUnlistedFolder()
	s.platform = s.findPlatform()
	s.finishLinks()
	s.countCode()
	s.applyInventory()
	s.applyLogs(r.Logs)
	s.judgeMap(r.Inventory.PlaceMap(r.Redirects, r.Run))
	s.compareCrawlers()
	s.Coverage = s.coverage()
	s.Coverage.addMapGaps(s.RedirectMap)
	s.applyGoogle(r.Google)
	for _, o := range s.Outcomes {
		s.run(o)
	}
	s.passNoSitemapUnread()
	s.rankCauses()
	checkNoDetails()
	return s, nil
}

func newSite(r *record.Record, crawler robots.Crawler) *Site {
	n := r.URLs.Len()
	s := &Site{Run: r.Run, Crawler: crawler, Inventory: r.Inventory, table: r.URLs, byID: make([]URL, n), sorted: make([]*URL, n),
		listings: newListings(n), words: newWordShelves(n), tags: map[page.Tag]*tag{}, languages: map[language]*language{}}
	for id := range s.byID {
		address := r.URLs.Identity(record.ID(id))
		s.byID[id] = URL{
			Address: address, Details: noDetails, id: record.ID(id), State: r.States[id], OnSite: r.Run.Site.Contains(address), Depth: -1,
		}
		s.sorted[id] = &s.byID[id]
	}
	// Ids depend on timing. Addresses do not, so everything is ordered by those.
	slices.SortFunc(s.sorted, func(a, b *URL) int { return strings.Compare(a.Address, b.Address) })
	for rank, u := range s.sorted {
		u.rank = int32(rank)
	}
	s.Home = &s.byID[r.Run.Home[len(r.Run.Home)-1]]
	s.hostHome, s.Origin = s.Home, page.Origin(s.Home.Address)
	s.links = newLinkGraph(n, r.Run.FollowedLinks)
	for _, c := range catalogue {
		s.Outcomes = append(s.Outcomes, newOutcome(s, c))
	}
	return s
}

// Find returns what is known of a resolved URL, or nil if the run never met it.
func (s *Site) Find(address string) *URL {
	if id, ok := s.table.Find(address); ok {
		return s.withID(id)
	}
	return nil
}

// Met returns every URL that the run met, links and resources included, by address.
func (s *Site) Met() []*URL { return s.sorted }

// url is Find for a URL that must have a value even if the run did not record it.
func (s *Site) url(address string) *URL {
	if u := s.Find(address); u != nil {
		return u
	}
	return Unmet(page.Identity(address), s.Run.Site.Contains(address))
}

// applyRobots matches every URL against its origin's file.
func (s *Site) applyRobots(answers []*record.Robots, draft []byte) {
	s.byOrigin = map[string]*Robots{}
	unasked := &record.Failure{Kind: record.Network, Detail: robotsNotRequested.With()}
	live := &record.Robots{Origin: s.Origin, Failure: unasked}
	if i := slices.IndexFunc(answers, func(a *record.Robots) bool { return a.Origin == s.Origin }); i >= 0 {
		live = answers[i]
	}
	for _, answer := range append([]*record.Robots{live}, answers...) {
		if s.byOrigin[answer.Origin] != nil {
			continue
		}
		// A twin that serves the same file will serve the draft too.
		isTwin := slices.Contains(page.Twins(s.Origin), answer.Origin)
		same := answer == live || isTwin && answer.Status == live.Status && bytes.Equal(answer.Body, live.Body)
		judged := answer
		if same && draft != nil {
			judged = &record.Robots{Origin: answer.Origin, Status: 200, Body: draft}
		}
		r := newRobots(s, judged)
		r.Live, r.Draft, r.Repeats = answer, judged != answer, same && answer.Origin != s.Origin
		s.byOrigin[r.Origin] = r
		if s.Run.Site.Contains(r.Origin) {
			s.Robots = append(s.Robots, r)
		}
	}
	for origin, r := range s.byOrigin {
		r.urls = s.urlsOn(origin)
		for _, u := range r.urls {
			r.apply(u)
		}
	}
}

// urlsOn returns every URL met on an origin. They are neighbours in sorted, as each starts with the origin and a slash.
func (s *Site) urlsOn(origin string) []*URL {
	rankOf := func(address string) int {
		return sort.Search(len(s.sorted), func(rank int) bool { return s.sorted[rank].Address >= address })
	}
	const afterSlash = "0"
	return slices.Clip(s.sorted[rankOf(origin+"/"):rankOf(origin+afterSlash)])
}

// count settles the verdicts of the URLs that have no page, and picks the rows.
func (s *Site) count() {
	for _, u := range s.sorted {
		u.Verdict = verdictOf(u)
		if len(u.Alternates) > 0 {
			u.ownDetails().Alternates = mergeAlternates(u.Alternates)
		}
		if u.variant || u.State == record.NotDue && !u.Listed() {
			continue
		}
		s.URLs = append(s.URLs, u)
		s.All[u.Verdict]++
		if u.Listed() {
			s.Listed[u.Verdict]++
			if u.robots != nil {
				u.robots.listed = append(u.robots.listed, u)
			}
			if u.Rule != nil {
				u.Rule.Listed++
			}
		}
	}
	s.countSitemaps()
	s.markUndeclared()
}

// run takes the site through one check, unless the check lacks its input.
func (s *Site) run(o *Outcome) {
	c := o.Check
	if s.TooOldFor(c) {
		o.Skipped = olderPages.With()
		clear(o.causes) // a resumed run may have newer pages too
		return
	}
	o.Skipped = c.Needs.lacking(s)
	if !o.Skipped.IsZero() && c.Page == nil {
		return
	}
	switch {
	case c.URL != nil:
		for _, u := range s.sorted {
			c.URL(u, o.about(u))
		}
	case c.Robots != nil:
		for _, r := range s.Robots {
			if r.Answer.Failure == nil && r.Distinct() {
				c.Robots(r, o.about(r.URL))
			}
		}
	case c.Sitemap != nil:
		for _, m := range s.Sitemaps {
			c.Sitemap(m, o.about(m.URL))
		}
	case c.Site != nil:
		c.Site(s, o.about)
	}
	o.Caveat = c.Needs.caveat(s)
}

// Lint judges one robots.txt without its site, and so leaves out the checks that need URLs.
func Lint(answer *record.Robots, crawler string) (*Site, error) {
	urls := &record.URLs{}
	run := &record.Run{Settings: record.Settings{OnlyGiven: true}, Home: []record.ID{urls.Add(answer.Origin + "/")},
		Site: record.Site{Origins: []string{answer.Origin}}}
	s, err := Judge(&record.Record{Run: run, URLs: urls, States: []record.State{record.NotDue}, Robots: []*record.Robots{answer},
		Pages: func(func(*record.Page)) error { return nil }}, Options{Crawler: crawler})
	if err == nil {
		s.Causes = slices.DeleteFunc(s.Causes, func(c *Cause) bool { return c.Check.Robots == nil })
	}
	return s, err
}
