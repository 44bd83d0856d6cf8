package history

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/record"
)

var (
	otherOrigin = message.Define("unlike.other-origin",
		"The earlier audit was of %[1]s, so its URLs count as different ones.")
	otherFolder   = message.Define("unlike.other-folder", "The earlier audit was of the site in the folder %[1]s.")
	reversedOrder = message.Define("unlike.reversed-order", "The audit compared with is in fact the more recent one.")
	otherCrawler  = message.Define("unlike.other-crawler",
		"The crawler differs: the earlier audit was for %[1]s, and has been judged again for %[2]s.")
	otherScope = message.Define("unlike.other-scope",
		"What the two audits looked at differs: %[1]s. A finding shown as new may have been there before.")
	otherDevice = message.Define("unlike.other-device",
		"Only one of the audits read the site as a phone, so a change may only be a difference between its mobile and desktop pages.")
	judgedByDraft = message.Define("unlike.judged-by-draft",
		"One of the audits was judged by a draft robots.txt, not the live one.")
	bothSampled = message.Define("unlike.both-sampled",
		"Both audits fetched a sample, and not always the same one, so a new finding may only be newly seen.")
	earlierUnverified = message.Define("unlike.earlier-unverified",
		"The earlier audit could not read everything, so a new finding may only be newly seen.")
	bothScope        = message.Define("scope.both", "%[1]s, and %[2]s")
	folderScope      = message.Define("scope.folder", "only one took the site to live in a folder")
	linksScope       = message.Define("scope.links", "only one followed links")
	pagesScope       = message.Define("scope.pages", "they had different limits on the pages to read")
	includedScope    = message.Define("scope.included", "they covered different parts of the site")
	hostsScope       = message.Define("scope.hosts", "they covered different hosts or sitemaps")
	givenScope       = message.Define("scope.given", "only one had a list of further addresses to check")
	blockedScope     = message.Define("scope.blocked", "they looked at different blocked pages")
	scriptsScope     = message.Define("scope.scripts", "they did not run the pages' scripts alike")
	credentialsScope = message.Define("scope.credentials", "they did not sign in alike")
)

// Changes is what became of a site between two runs.
type Changes struct {
	// Earlier is the run that was compared with.
	Earlier *record.Run
	Pages   PageChanges
	// New and Open hold in the later run. Fixed and NotRechecked are findings
	// of the earlier one that it lacks: fixed only if it took a second look, and things had got better.
	New, Open, Fixed, NotRechecked []*check.Finding
	// Verdicts holds the URLs whose verdict is known in both runs and differs.
	Verdicts []VerdictChange
	// RobotsDiff is a unified diff, and empty if the file is the same or either run could not read it.
	RobotsDiff string
	Shrunk     []Shrinkage
	// Differences tells how the two runs were not alike.
	Differences []message.Message
}

// A VerdictChange is a URL of the later run with its earlier verdict.
type VerdictChange struct {
	URL *check.URL
	Was check.Verdict
}

// A Shrinkage is a sitemap that lists fewer URLs than it did.
type Shrinkage struct {
	Sitemap  string
	Was, Now int
}

// Compare compares two judged runs, which must be for one crawler. The earlier may be reduced.
func Compare(earlier, later *check.Site) *Changes {
	had := heldBy(earlier, later)
	isNew := map[*check.Finding]bool{}
	for f := range later.Faults() {
		isNew[f] = !had(f)
	}
	return compare(earlier, later, isNew)
}

func compare(earlier, later *check.Site, isNew map[*check.Finding]bool) *Changes {
	c := &Changes{Earlier: earlier.Run, Differences: differences(earlier, later), Shrunk: shrinkage(earlier, later)}
	moves := later.MovesSince(earlier)
	c.Pages = comparePages(earlier, later)
	c.Pages.Opened = moves.Opened()
	c.sortFindings(earlier, later, moves, isNew)
	for _, now := range later.URLs {
		was := earlier.Find(now.Address)
		if was != nil && was.State != record.NotDue && was.Verdict != now.Verdict && was.Verdict.Known() && now.Verdict.Known() {
			c.Verdicts = append(c.Verdicts, VerdictChange{now, was.Verdict})
		}
	}
	if was, now := earlier.HomeRobots(), later.HomeRobots(); was.Known && now.Known {
		wasName, nowName := "robots.txt, "+RunName(earlier.Run.Started), "robots.txt, "+RunName(later.Run.Started)
		c.RobotsDiff = udiff.Unified(wasName, nowName, robotsText(was), robotsText(now))
	}
	return c
}

func (c *Changes) sortFindings(earlier, later *check.Site, moves *check.Moves, isNew map[*check.Finding]bool) {
	for f := range later.Faults() {
		if isNew[f] {
			c.New = append(c.New, f)
		} else {
			c.Open = append(c.Open, f)
		}
	}
	recurs := keysOf(later, earlier)
	look := later.SecondLook(earlier)
	for f := range earlier.Faults() {
		switch key := earlier.KeyAgainst(later, f); {
		case recurs[key], recurs[moves.Follow(key)]:
		case later.StillHolds(f), f.Cause.Check.ReportsLoss() && later.Lacks(f.URL.Address):
			c.Open = append(c.Open, f)
		case look.Covers(f) && !moves.Explain(f):
			c.Fixed = append(c.Fixed, f)
		default:
			c.NotRechecked = append(c.NotRechecked, f)
		}
	}
}

// robotsText leaves out line endings and the markup of a web page, whose changes mean nothing.
func robotsText(r *check.Robots) string {
	if !r.NotText.IsZero() {
		return "(" + r.NotText.String() + ")\n"
	}
	var b strings.Builder
	for _, line := range r.File.Lines {
		b.WriteString(strings.ToValidUTF8(line.Text, "\uFFFD") + "\n")
	}
	return b.String()
}

func shrinkage(earlier, later *check.Site) (shrunk []Shrinkage) {
	sizes := map[string]int{}
	for _, m := range later.Sitemaps {
		// An index shrinks only through its files, and a file that could not be read has no size.
		sizes[m.URL.Address] = -1
		if m.Answered() && m.Answer.Status < 500 && len(m.Answer.Children) == 0 {
			sizes[m.URL.Address] = len(m.Answer.Listings)
		}
	}
	sameSources := slices.Equal(earlier.Run.Settings.Sitemaps, later.Run.Settings.Sitemaps)
	lostURLs := sameSources && !later.Coverage.Unverified && later.Listed.Total() < earlier.Listed.Total()
	for _, m := range earlier.Sitemaps {
		now, found := sizes[m.URL.Address]
		// A file that is gone matters only if its URLs have not moved to another.
		if !found && !lostURLs {
			continue
		}
		if m.Read() && now >= 0 && now < len(m.Answer.Listings) {
			shrunk = append(shrunk, Shrinkage{m.URL.Address, len(m.Answer.Listings), now})
		}
	}
	slices.SortStableFunc(shrunk, func(a, b Shrinkage) int { return (b.Was - b.Now) - (a.Was - a.Now) })
	return shrunk
}

func differences(earlier, later *check.Site) (notes []message.Message) {
	was, now := earlier.Run.Settings, later.Run.Settings
	note := func(differs bool, text message.Message) {
		if differs {
			notes = append(notes, text)
		}
	}
	scope := scopeDifferences(earlier, later)
	note(earlier.Origin != later.Origin, otherOrigin.WithText(earlier.Origin))
	note(was.Base != "" && was.Base != now.Base, otherFolder.WithText(was.Base))
	note(later.Run.Started.Before(earlier.Run.Started), reversedOrder.With())
	note(was.Crawler != later.Crawler.Token, otherCrawler.WithText(was.Crawler, later.Crawler.Token))
	note(strings.Contains(was.UserAgent, "Mobile") != strings.Contains(now.UserAgent, "Mobile"), otherDevice.With())
	note(!scope.IsZero(), otherScope.With(scope))
	note(earlier.HomeRobots().Draft || later.HomeRobots().Draft, judgedByDraft.With())
	note(was.MaxURLs > 0 && scope.IsZero(), bothSampled.With())
	note(earlier.Coverage.Unverified, earlierUnverified.With())
	return notes
}

// scopeDifferences lists the ways in which two runs looked at different things.
func scopeDifferences(earlier, later *check.Site) (all message.Message) {
	was, now := earlier.Run.Settings, later.Run.Settings
	differ := func(what message.Code, same bool) {
		switch {
		case same:
		case all.IsZero():
			all = what.With()
		default:
			all = bothScope.With(all, what.With())
		}
	}
	differ(folderScope, earlier.InFolder() == later.InFolder())
	differ(linksScope, was.FollowLinks == now.FollowLinks)
	differ(pagesScope, was.MaxURLs == now.MaxURLs && was.NoPages == now.NoPages)
	differ(includedScope, slices.Equal(was.Include, now.Include) && slices.Equal(was.Exclude, now.Exclude))
	differ(hostsScope, slices.Equal(was.Hosts, now.Hosts) && slices.Equal(was.Sitemaps, now.Sitemaps))
	differ(givenScope, earlier.HasGiven() == later.HasGiven())
	differ(blockedScope, was.FetchBlocked == now.FetchBlocked)
	differ(scriptsScope, was.Render == now.Render)
	differ(credentialsScope, slices.Equal(earlier.Run.Credentials, later.Run.Credentials))
	return all
}
