package check

import (
	"fmt"
	"slices"
	"time"

	"seoaudit/page"
	"seoaudit/record"
	"seoaudit/robots"
)

// fewWords is where "almost no text" ends, and fewLinks the same for links.
const (
	fewWords = 15
	fewLinks = 5
)

// A Page is a URL together with all that was observed there. It lives only while the page checks see it.
type Page struct {
	*URL
	// Seen includes what scripts did, if they were run.
	Seen        *record.Page
	rawTextHash uint64
	site        *Site
	tags        []*tag
	// canonicals holds the distinct targets of those that count.
	canonicals []*URL
}

// A tag is a robots meta tag or header, parsed once however many pages share it.
type tag struct {
	page.Tag
	text       string
	directives []robots.Directive
}

func parseTag(t page.Tag) *tag {
	if t.Source == page.Header {
		return &tag{t, "X-Robots-Tag: " + quote(t.Content), t.Directives()}
	}
	format := `<meta name="%s" content="%s">`
	if t.Garbled {
		format = `<meta name=”%s” content=”%s”>`
	}
	return &tag{t, fmt.Sprintf(format, quote(t.Name), quote(t.Content)), t.Directives()}
}

// counts reports whether engines read the tag at all.
func (t *tag) counts() bool { return t.Counts() }

// findTag returns the first tag that counts and gives the crawler a directive that passes the test.
func findTag(tags []*tag, crawler robots.Crawler, test func(robots.Directive) bool) *tag {
	for _, t := range tags {
		for _, d := range t.directives {
			if t.counts() && test(uncancelled(d, tags, crawler)) && d.Addresses(crawler) {
				return t
			}
		}
	}
	return nil
}

// uncancelled returns what is left of a directive for a crawler that lets a meta tag's "index" or "follow" win.
func uncancelled(d robots.Directive, tags []*tag, crawler robots.Crawler) robots.Directive {
	if !crawler.AllowWins {
		return d
	}
	for _, t := range tags {
		for _, other := range t.directives {
			if t.counts() && t.Source != page.Header && other.Addresses(crawler) {
				d = d.Beside(other)
			}
		}
	}
	return d
}

func saysNoindex(d robots.Directive) bool  { return d.Noindex() }
func saysNofollow(d robots.Directive) bool { return d.Nofollow() }

func expiredBy(now time.Time) func(robots.Directive) bool {
	return func(d robots.Directive) bool {
		expiry, ok := d.Expiry()
		return ok && expiry.Before(now)
	}
}

// noindexFor returns the tag that keeps the page out of a crawler's index, or nil.
func (p *Page) noindexFor(crawler robots.Crawler) *tag {
	if t := findTag(p.tags, crawler, saysNoindex); t != nil {
		return t
	}
	return findTag(p.tags, crawler, expiredBy(p.Seen.Time))
}

// observe copies a page's signals to its URL. It returns the page if the page checks apply to it.
func (s *Site) observe(raw *record.Page) *Page {
	seen := raw.Merged()
	u := &s.byID[seen.URL]
	u.State, u.Status = record.Fetched, seen.Status
	if failure := failureOf(u, seen); failure != u.Failure {
		u.ownDetails().Failure = failure
	}
	if !u.Read() || u.Status >= 300 {
		if u.Read() && seen.Location != "" {
			u.ownDetails().Redirect = s.url(seen.Location)
		}
		if u.Redirects() {
			s.dropped.noteLocation(u, seen)
		}
		u.variant = s.isVariant(u)
		return nil
	}

	p := s.newPage(u, seen)
	p.rawTextHash = raw.TextHash
	u.Title, u.html, u.textHash, u.thin = u.shareTitle(seen.Title), seen.HTML, seen.TextHash, seen.Words < fewWords
	u.mainHash = seen.MainHash
	u.Marks = seen.Marks
	if t := p.noindexFor(s.Crawler); t != nil {
		u.ownDetails().Noindex = t.text
		u.ownDetails().noindexFrom = robotsSource(t.Tag) | p.noindexSources()
	}
	p.keepCanonicalSources()
	u.nofollow = findTag(p.tags, s.Crawler, saysNofollow) != nil
	if seen.Refresh != nil {
		if target := s.url(seen.Refresh.URL); target != u {
			u.ownDetails().Redirect, u.Refreshes = target, true
		}
	}
	if len(p.canonicals) == 1 {
		u.Canonical = p.canonicals[0]
		u.Canonical.pointedTo = u.Canonical.pointedTo || u.Canonicalised()
	}
	u.variant = s.isVariant(u)
	if u.variant {
		return nil
	}
	s.keepOwnWords(u, seen)
	if len(p.Seen.Alternates) > 0 {
		u.ownDetails().Alternates = slices.Grow(u.Alternates, len(p.Seen.Alternates))
	}
	for _, a := range p.Seen.Alternates {
		if leadsNowhere(a) {
			continue
		}
		target := u // which is what an empty href means
		if a.URL != "" {
			target = s.url(a.URL)
		}
		source := headerOr(FromHreflangTag, a.Source)
		s.addAlternate(u, target, language{code: a.Lang, relative: !page.IsAbsolute(a.Written()), source: source})
	}
	if rendering := s.compareRendering(u, raw, seen); rendering != u.Rendering {
		u.ownDetails().Rendering = rendering
	}
	u.Verdict = verdictOf(u)
	if !u.OnSite {
		return nil
	}
	s.dropped.notePage(p, raw)
	anchors := s.links.add(u, seen)
	s.noteBlockedNeeds(u, seen)
	s.noteCodeUsers(u, seen)
	u.shell = seen.HTML && seen.Scripts > 0 && u.thin && anchors < fewLinks && !u.Refreshes && !u.Rendered()
	if u == s.Home {
		s.links.scriptedMenu = seen.Scripts > 0 && anchors == 0 && !u.Rendered()
	}
	return p
}

func (s *Site) newPage(u *URL, seen *record.Page) *Page {
	seen = seen.AsMeant()
	p := &Page{URL: u, Seen: seen, site: s}
	for _, t := range seen.Tags {
		if s.tags[t] == nil {
			s.tags[t] = parseTag(t)
		}
		p.tags = append(p.tags, s.tags[t])
	}
	for _, c := range seen.Canonicals {
		if record.Counts(c) && !slices.ContainsFunc(p.canonicals, func(u *URL) bool { return u.Address == page.Identity(c.URL) }) {
			p.canonicals = append(p.canonicals, s.url(c.URL))
		}
	}
	return p
}
