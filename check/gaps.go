package check

import (
	"cmp"
	"maps"
	"slices"

	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/record"
)

var (
	notAudited    = message.Define("gap.not-audited", "The site could not be audited: %[1]s.")
	partlyAudited = message.Define("gap.partly-audited", "The site could not be audited in full: %[1]s.")
	behindWall    = message.DefinePlural("gap.behind-wall",
		"%[1]d URL is unverified for that reason.",
		"%[1]d URLs are unverified for that reason.")
	unverifiedGap = message.DefinePlural("gap.unverified",
		"%[1]d URL could not be verified: %[2]s.",
		"%[1]d URLs could not be verified: %[2]s.")
	moreUnverifiedGap = message.DefinePlural("gap.more-unverified",
		"%[1]d more URL could not be verified, for other reasons.",
		"%[1]d more URLs could not be verified, for other reasons.")
	unrenderedGap = message.DefinePlural("gap.unrendered",
		"%[1]d page could not be rendered: %[2]s.",
		"%[1]d pages could not be rendered: %[2]s.")
	moreUnrenderedGap = message.DefinePlural("gap.more-unrendered",
		"%[1]d more page could not be rendered, for other reasons.",
		"%[1]d more pages could not be rendered, for other reasons.")
	renderedWithout = message.Define("gap.rendered-without",
		"Pages were rendered without files from %[1]s, which the audit could not read. Anything that those add to a page was not seen.")
	robotsGap = message.Define("gap.robots",
		"%[1]s could not be read (%[2]s), so its rules are unknown and no URL there counts as indexable.")
	sitemapsGap = message.DefinePlural("gap.sitemaps",
		"%[2]s could not be read (%[3]s), so listed URLs may be missing from this report.",
		"%[2]s could not be read (%[3]s), so listed URLs may be missing from this report.")
	pastLimits  = message.Define("gap.past-limits", "past the audit's limits")
	ownGroupGap = message.DefinePlural("gap.own-group",
		"%[1]d URL not fetched, as robots.txt asks the audit's own crawler to stay away.",
		"%[1]d URLs not fetched, as robots.txt asks the audit's own crawler to stay away.")
	blockedThenGap = message.DefinePlural("gap.blocked-then",
		"%[1]d URL blocked at the time of the crawl and never fetched, so what the new rules open there is unknown.",
		"%[1]d URLs blocked at the time of the crawl and never fetched, so what the new rules open there is unknown.")
	auditByNewRules = message.Define("advice.audit-by-new-rules",
		"To fetch them, audit the site again with the same --robots or --crawler.")
	linksCutGap = message.DefinePlural("gap.links-cut",
		"On %[1]d page, only the first %[2]d links were read.",
		"On %[1]d pages, only the first %[2]d links were read.")
	elsewhereGap = message.DefinePlural("gap.elsewhere",
		"%[1]d listed URL on another host, and so not fetched.",
		"%[1]d listed URLs on another host, and so not fetched.")
	givenElsewhereGap = message.DefinePlural("gap.given-elsewhere",
		"%[1]d URL of the list that was given is on another host (%[2]s), and so not fetched.",
		"%[1]d URLs of the list that was given are on another host (%[2]s), and so not fetched.")
	unreadKnownGap = message.DefinePlural("gap.unread-known",
		"%[1]d URL from an earlier audit could not be checked. It does not count as lost, and is tried again next time.",
		"%[1]d URLs from an earlier audit could not be checked. They do not count as lost, and are tried again next time.")
	moreProblemsGap = message.DefinePlural("gap.more-problems",
		"%[2]s has %[1]d more problem than the first 100 of each kind that are listed.",
		"%[2]s has %[1]d more problems than the first 100 of each kind that are listed.")
	excludedGap = message.DefinePlural("gap.excluded",
		"%[1]d URL outside the agreed scope: tested against robots.txt only.",
		"%[1]d URLs outside the agreed scope: tested against robots.txt only.")
	blockedUnseenGap = message.DefinePlural("gap.blocked-unseen",
		"%[1]d blocked URL not looked at, so what the block hides there is unknown.",
		"%[1]d blocked URLs not looked at, so what the block hides there is unknown.")
	mobileSiteGap = message.Define("gap.mobile-site",
		"Phones are sent to separate pages at %[1]s. Google indexes those, but the audit read the desktop pages.")
	lookBehindBlocks = message.Define("advice.look-behind-blocks",
		"With the owner's consent, --fetch-blocked all looks behind every block.")
)

// A Gap is one thing that the audit could not see.
type Gap struct {
	Kind GapKind
	// Text is for the client. Advice, which may say nothing, tells the consultant what to do about it.
	Text, Advice message.Message
}

// A GapKind says why something was not seen.
type GapKind string

// The kinds of gap. Only the last leaves an audit complete.
const (
	GapUnreadable GapKind = "unreadable" // it was asked for, and gave no answer that can be trusted
	GapLimit      GapKind = "limit"      // a limit kept the audit from asking
	GapChosen     GapKind = "chosen"     // the user left it out
)

func (c *Coverage) has(kind GapKind) bool {
	return slices.ContainsFunc(c.Gaps, func(g Gap) bool { return g.Kind == kind })
}

// add leaves out advice that an earlier gap has given.
func (c *Coverage) add(kind GapKind, text, advice message.Message) {
	if slices.ContainsFunc(c.Gaps, func(g Gap) bool { return g.Advice == advice }) {
		advice = nothing
	}
	c.Gaps = append(c.Gaps, Gap{Kind: kind, Text: text, Advice: advice})
}

// addUnreadable adds a gap with the advice for a failure, which may be nil.
func (c *Coverage) addUnreadable(text message.Message, f *record.Failure) {
	var advice message.Message
	if f != nil {
		advice = advise(c.run, f.Kind)
	}
	c.add(GapUnreadable, text, advice)
}

// mostFailureGaps keeps a site that fails in many ways from burying the report's first screen.
const mostFailureGaps = 5

func (c *Coverage) addFailures(s *Site, failures map[record.Failure]int) {
	if wall := s.Run.Wall; wall != nil {
		text := notAudited.With(wall.Detail)
		if c.Read > 1 {
			text = partlyAudited.With(wall.Detail)
		}
		if n := failures[*wall]; n > 1 {
			text = message.Join(text, counted(behindWall, n))
		}
		c.addUnreadable(text, wall)
		delete(failures, *wall)
	}
	c.addRanked(failures, unverifiedGap, moreUnverifiedGap)
}

func (c *Coverage) addUnrendered(s *Site, failures map[record.Failure]int) {
	c.addRanked(failures, unrenderedGap, moreUnrenderedGap)
	if hosts := s.Run.Lacking; hosts != nil {
		c.addUnreadable(renderedWithout.With(few(hosts)), nil)
	}
}

// addRanked adds a gap for each of the commonest failures, and one for the rest.
func (c *Coverage) addRanked(failures map[record.Failure]int, each, rest message.Code) {
	ranked := slices.SortedFunc(maps.Keys(failures), func(a, b record.Failure) int {
		return cmp.Or(cmp.Compare(failures[b], failures[a]), message.Compare(a.Detail, b.Detail), cmp.Compare(a.Kind, b.Kind))
	})
	others := 0
	for i, f := range ranked {
		if i < mostFailureGaps {
			c.addUnreadable(each.With(message.Number(failures[f]), f.Detail), &f)
		} else {
			others += failures[f]
		}
	}
	if others > 0 {
		c.addUnreadable(counted(rest, others), nil)
	}
}

func (c *Coverage) addFiles(s *Site) {
	// The wall's own message covers whatever else it hid.
	walled := func(f *record.Failure) bool { return f != nil && s.Run.Wall != nil && f.Kind == s.Run.Wall.Kind }
	for _, r := range s.Robots {
		if f := r.Answer.Failure; !r.Known && !walled(f) && r.hasRows() {
			c.addUnreadable(robotsGap.With(message.Text(r.URL.Address), whyUnread(f, r.Answer.Status)), f)
		}
	}
	if s.lacksLaunchRobots() {
		c.add(GapUnreadable, launchRobotsGap.With(), giveLaunchRobots.With())
	}
	if unread := s.SitemapLines.Unread; len(unread) > 0 {
		c.add(GapUnreadable, draftSitemapsGap.With(message.Number(len(unread)), few(unread)), auditWithDraft.With())
	}
	if len(s.unreadSitemaps) == 0 || walled(s.unreadSitemaps[0].Failure) {
		return
	}
	first, total := s.unreadSitemaps[0], len(s.unreadSitemaps)
	files := message.ListText([]string{first.Address}, total)
	c.addUnreadable(sitemapsGap.With(message.Number(total), files, whyUnread(first.Failure, first.Status)), first.Failure)
}

func whyUnread(f *record.Failure, status int) message.Message {
	switch {
	case f != nil:
		return f.Detail
	case status == 0:
		return pastLimits.With()
	}
	return answered(status)
}

func (c *Coverage) addLimits(s *Site, states map[record.State]int) {
	for _, limit := range slices.SortedFunc(slices.Values(s.Run.Limits), message.Compare) {
		c.add(GapLimit, limit, nothing)
	}
	if n := states[record.OwnGroup]; n > 0 {
		c.add(GapLimit, counted(ownGroupGap, n), advise(c.run, record.Unwelcome))
	}
	if n := states[record.Blocked]; n > 0 {
		c.add(GapLimit, counted(blockedThenGap, n), auditByNewRules.With())
	}
	if s.links.cut > 0 {
		c.add(GapLimit, linksCutGap.With(message.Number(s.links.cut), message.Number(page.MaxLinks)), nothing)
	}
}

func (c *Coverage) addGivenElsewhere(urls []*URL) {
	hosts := map[string]bool{}
	for _, u := range urls {
		hosts[page.Hostname(u.Address)] = true
	}
	if len(urls) > 0 {
		c.add(GapChosen, givenElsewhereGap.With(message.Number(len(urls)), few(slices.Sorted(maps.Keys(hosts)))), nameTheHost.With())
	}
}

func (c *Coverage) addChosen(s *Site, excluded, elsewhere int) {
	if s.Run.MobileSite != "" {
		c.add(GapLimit, mobileSiteGap.WithText(s.Run.MobileSite), nothing)
	}
	if elsewhere > 0 {
		c.add(GapChosen, counted(elsewhereGap, elsewhere), nameTheHost.With())
	}
	for _, m := range s.Sitemaps {
		if more := m.Answer.Summary.MoreProblems; more > 0 && len(c.Gaps) < 2*mostFailureGaps {
			c.add(GapChosen, moreProblemsGap.With(message.Number(more), message.Text(m.URL.Address)), nothing)
		}
	}
	if excluded > 0 {
		c.add(GapChosen, counted(excludedGap, excluded), nothing)
	}
	wasCrawled := !s.Run.Settings.NoPages && !s.Run.Settings.OnlyGiven && !c.Inconclusive
	if wasCrawled && c.BlockedUnseen > 0 && c.BlockedUnseen > s.countStockBlocks() {
		c.add(GapChosen, counted(blockedUnseenGap, c.BlockedUnseen), lookBehindBlocks.With())
	}
}
