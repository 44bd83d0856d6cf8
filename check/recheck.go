package check

import (
	"net/http"
	"slices"
	"strings"

	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/record"
)

// A Key is what makes findings of two runs the same finding. It holds no line number.
type Key struct {
	Check   *Check
	URL     string
	Subject message.Message
}

// Key returns the identity of one of the site's findings.
func (s *Site) Key(f *Finding) Key {
	k := Key{Check: f.Cause.Check, URL: f.URL.Address}
	switch {
	case k.Check.Needs&ReadHits != 0: // the addresses of a wasteful pattern come and go
		k.URL, k.Subject = f.Cause.Root.Origin, f.Cause.Root.What
	case k.Check.Needs&CodeFiles != 0:
		k.URL = fileOf(f.URL)
	case f.Line == 0:
	case k.Check.Needs&Referrers != 0 && s.Resource(f.URL):
		k.URL, _, _ = strings.Cut(k.URL, "?") // a new ?ver= is the same file
	case k.Check.Robots != nil:
		k.Subject = message.Literal(s.byOrigin[page.Origin(k.URL)].line(f.Line).Rule())
	case k.Check.Sitemap != nil && !f.Cause.Root.InRobots:
		k.Subject = f.Evidence
	}
	return k
}

// KeyAgainst is Key for a comparison with another run. Runs of format 1 hold a sitemap's problems as sentences,
// which cannot be matched with codes, so between the two kinds all of one check's problems in a file count as one.
func (s *Site) KeyAgainst(other *Site, f *Finding) Key {
	k := s.Key(f)
	if k.Check.Sitemap != nil && s.wordedProblems[k.URL] != other.wordedProblems[k.URL] {
		k.Subject = nothing
	}
	return k
}

// StillHolds reports whether another run's link to a blocked URL is true of this site too. Only so many are reported, so
// one may be missing.
func (s *Site) StillHolds(f *Finding) bool {
	u := s.Find(f.URL.Address)
	return f.Cause.Check.Lifting == LiftIfUnmeant && u != nil && u.Blocked() && u.linked()
}

// A SecondLook tells whether a run saw enough to call an earlier run's finding fixed.
type SecondLook struct {
	site     *Site
	other    *Site
	skipped  map[*Check]bool
	sitemaps map[string]*Sitemap
	// lists is set when the earlier run's sitemaps, or those that took their place, were all read.
	lists bool
	// linksLeadOn is set if the run met links to pages that it did not read.
	linksLeadOn bool
	// whole is set when every page that the earlier run could have read was read again.
	whole bool
	// pagesLost is set when a page that could be indexed was shut out, and lostFrom holds the sitemaps that listed one.
	pagesLost   bool
	lostFrom    map[string]bool
	lostOfCause map[*Cause]bool
	// seenAnew holds the addresses for which readBetter is true.
	seenAnew map[string]bool
}

// SecondLook compares the site's coverage with an earlier run's.
func (s *Site) SecondLook(earlier *Site) *SecondLook {
	l := &SecondLook{
		site: s, other: earlier, skipped: map[*Check]bool{}, sitemaps: map[string]*Sitemap{},
		lostFrom: map[string]bool{}, lostOfCause: map[*Cause]bool{},
	}
	l.noteLosses()
	for _, o := range s.Outcomes {
		// A check of the home page has looked at another page.
		l.skipped[o.Check] = !o.Skipped.IsZero() || o.Check.SiteWide && s.InFolder() != earlier.InFolder()
	}
	for _, m := range s.Sitemaps {
		for _, hop := range m.Hops {
			l.sitemaps[hop.Address] = m
		}
	}
	dropped := func(named string) bool { return !slices.Contains(s.Run.Settings.Sitemaps, named) }
	sameSources := slices.Contains(page.Twins(s.Origin), earlier.Origin) && !slices.ContainsFunc(earlier.Run.Settings.Sitemaps, dropped)
	l.lists = sameSources && s.allSitemapsRead && s.HomeRobots().Known && s.Listed.Total() > 0

	neverListed := s.allSitemapsRead && earlier.Listed.Total() == 0 && s.Origin == earlier.Origin
	followedAsFar := s.Run.FollowedLinks || !earlier.Run.FollowedLinks
	l.whole = s.Coverage.Complete && (l.lists || neverListed) && followedAsFar && !earlier.hasURL(s.lostSightOf)
	return l
}

// lostSightOf reports whether a page that an earlier run read is still there, but was seen less well.
func (s *Site) lostSightOf(was *URL) bool {
	now := s.Find(was.Address)
	if !was.Read() || now == nil {
		return false
	}
	gone := now.Status == http.StatusNotFound || now.Status == http.StatusGone
	return now.State == record.Excluded || s.hides(now, was) && !gone || was.Rendered() && scriptsUnseen(now)
}

// rulesStillKnown reports whether a robots.txt can be trusted. One that has turned into a refusal or a web page may be so
// for the audit alone.
func rulesStillKnown(now, before *Robots) bool {
	if now == nil || !now.Known {
		return false
	}
	if before != nil && before.NotText == now.NotText && before.Answer.Status == now.Answer.Status {
		return true
	}
	return now.NotText.IsZero() && now.Answer.Status != http.StatusUnauthorized && now.Answer.Status != http.StatusForbidden
}

// Covers reports whether the absence of an earlier finding means that things got better: it is not merely unseen, or gone with its page.
func (l *SecondLook) Covers(earlier *Finding) bool {
	s, c, was := l.site, earlier.Cause.Check, earlier.URL
	file := s.byOrigin[page.Origin(was.Address)]
	rulesKnown := rulesStillKnown(file, was.robots)
	now := s.url(was.Address)
	fate, _ := s.FateOf(now)
	blockLifted := c.Robots == nil && c.Sitemap == nil && earlier.Cause.Root.InRobots && was.Blocked() && was.Rule.Line == earlier.Line &&
		rulesKnown && file.Rules.Match(page.Path(was.Address)).Allowed
	switch {
	case s.TooOldFor(c), l.readBetter(was):
		return false
	case c.Needs&Inspections != 0:
		return !l.skipped[c] && now.googleAgrees()
	case c.ReportsLoss():
		return fate == PageKept || fate == PageMoved
	case c.Needs&VerifiedLogs != 0:
		return !l.skipped[c] && !s.logsLagBehind(l.other) && s.logsClear(earlier)
	case blockLifted:
		return true
	case l.explainedByLoss(earlier):
		return false
	case c.Robots != nil:
		return rulesKnown && !l.skipped[c] && (c.Needs&Listings == 0 || l.lists)
	case c.Sitemap != nil:
		if m := l.sitemaps[was.Address]; m != nil {
			// Of many problems, only the first are kept.
			allKept := m.Read() && (m.Answer.Summary.MoreProblems == 0 || earlier.Line == 0)
			return allKept && (c.Needs&Rules == 0 || rulesKnown && s.HomeRobots().Known)
		}
		return l.lists
	case c.Needs&Listings != 0 && was.Listed() && !now.Listed():
		// A sitemap that has gone empty is a fault of its generator, and no cleaning up.
		m := l.sitemaps[was.Sitemap.URL.Address]
		// Nor is it one to drop a page that could be indexed, unless it can be found in another way.
		cleaned := was.Verdict != Indexable || fate == PageMoved || fate == PageKept && now.Depth >= 0
		return l.lists && (m == nil || m.Verdicts.Total() > 0) && cleaned
	case l.skipped[c]:
		return false
	case c.Needs&LinkCrawl != 0 && was.Verdict == Indexable && !now.Listed():
		return fate == PageMoved // or else it has only lost its links
	case c.Needs&Pages == 0:
		return l.lists && (c.Needs&Rules == 0 || rulesKnown)
	case l.lostScripts(was):
		return false
	case c.Needs&CodeFiles != 0:
		return l.coversCode(was)
	case c.Needs&Referrers != 0 && now.Inlinks == 0 && !s.Resource(now):
		return l.whole && l.referrerRemains(was)
	case c.Needs&Referrers != 0 && s.Resource(now) && earlier.Cause.Root.InRobots:
		return rulesKnown
	}
	// A check that compares pages may have lost sight of the other page.
	compares := c.Needs&OtherPages != 0 && now.Verdict == was.Verdict
	return settled(now, was) && !s.hides(now, was) && (c.Needs&Rules == 0 || rulesKnown) && (!compares || l.whole)
}

// scriptsUnseen reports whether a URL is still a page, but one that was not rendered.
func scriptsUnseen(u *URL) bool { return u.html && !u.Rendered() && !u.Refreshes }

// lostScripts reports whether scripts changed a page, or one that it points to, and were not run again.
func (l *SecondLook) lostScripts(was *URL) bool {
	return slices.ContainsFunc(was.withTargets(), func(u *URL) bool {
		return u != nil && u.Rendered() && u.Rendering.changed && scriptsUnseen(l.site.url(u.Address))
	})
}

// hides reports whether a URL has turned into an error or a stand-in page, which hides its tags rather than mends them.
func (s *Site) hides(now, was *URL) bool {
	end := now.Chain().End()
	standIn := now.html && (now.thin && was.html && !was.thin ||
		s.Run.MadeUp != nil && now != s.Home && now.textHash == s.Run.MadeUp.Page.TextHash && now.textHash != was.textHash)
	return standIn || end.Fails() && end.Status != was.Chain().End().Status
}

// settled reports whether a URL was read as well as before, and so was all that it points to.
func settled(now, was *URL) bool {
	known := func(u *URL) bool { return u == nil || u.Read() || u.Blocked() }
	return now.Read() && (!now.shell || was.shell) && now.Verdict != Unverified &&
		known(now.Chain().End()) && known(now.Canonical) &&
		!slices.ContainsFunc(now.Alternates, func(a Alternate) bool { return !known(a.Target) })
}
