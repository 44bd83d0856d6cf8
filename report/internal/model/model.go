// Package model holds what a report says, in no format. Every writer draws on it alone, so their numbers cannot differ.
package model

import (
	"iter"
	"slices"

	"seoaudit/check"
	"seoaudit/internal/fix"
	"seoaudit/internal/history"
	"seoaudit/internal/plan"
	"seoaudit/message"
	"seoaudit/record"
	"seoaudit/report/internal/words"
	"seoaudit/robots"
)

// nothing is the message that says nothing.
var nothing message.Message

// Options is what a report shows beside the run itself.
type Options struct {
	Brand Brand
	// Language is that of all that a client reads. Nil is the brand's, or else English.
	Language *message.Language
	Notes    history.Notes
	// Changes, unless nil, compares the run with an earlier one.
	Changes *history.Changes
	// Trend holds the site's earlier runs, oldest first.
	Trend []history.Point
	// Issue identifies this writing of the workbook, which keeps it as the custom document property seoaudit-issue.
	Issue string
}

// A Report holds all that the formats show. It points to the judged site's rows, and copies none.
type Report struct {
	Options
	Summary  Summary
	Funnel   Funnel
	Callouts []words.Callout
	Method   []words.Fact
	// Causes is ranked, worst first.
	Causes []*check.Cause
	// Accepted holds the causes that the user has chosen to live with.
	Accepted []*check.Cause
	// Steps is the plan. Aside holds the causes that call for no step and are not Accepted.
	Steps []*plan.Step
	Aside []*check.Cause
	// Advisory holds the causes of advisory checks that are not Accepted. They are in neither Steps nor Aside.
	Advisory []*check.Cause
	// Platform names what the site runs on.
	Platform []string
	// MapResults is nil unless the user gave a redirect map.
	MapResults *RedirectMap
	// Google is nil unless Search Console was read.
	Google *Google
	// ClickPeriods is nil unless the clicks of two periods are known.
	ClickPeriods *check.ClickPeriods
	// Logs is nil unless the user gave access logs.
	Logs *Logs
	// Effect is what a draft robots.txt would change, or nil.
	Effect *fix.Effect

	// These are described in check.Site.
	Run         *record.Run
	Crawler     robots.Crawler
	Origin      string
	Home        *check.URL
	URLs        []*check.URL
	Listed, All check.Tally
	Sitemaps    []*check.Sitemap
	Matrix      []check.CrawlerAccess
	Outcomes    []*check.Outcome
	Coverage    check.Coverage
	RedirectMap []check.MapRow
	Robots      []*check.Robots
	// HomeRobots is the file of the home page's origin.
	HomeRobots *check.Robots

	site        *check.Site
	plan        *plan.Plan
	stepNumbers map[*check.Cause]int
}

// New builds the model.
func New(site *check.Site, o Options) *Report {
	r := &Report{
		Options:     o,
		Funnel:      NewFunnel(site.Listed, site.All),
		Callouts:    words.Callouts(site),
		Method:      words.Method(site),
		Causes:      site.Causes,
		Effect:      fix.WhatIf(site),
		Run:         site.Run,
		Crawler:     site.Crawler,
		Origin:      site.Origin,
		Home:        site.Home,
		URLs:        site.URLs,
		Listed:      site.Listed,
		All:         site.All,
		Sitemaps:    site.Sitemaps,
		Matrix:      site.Matrix,
		Outcomes:    site.Outcomes,
		Coverage:    site.Coverage,
		RedirectMap: site.RedirectMap,
		Robots:      site.Robots,
		HomeRobots:  site.HomeRobots(),
		site:        site,
	}
	var open []*check.Cause
	for _, c := range site.Causes {
		switch {
		case o.Notes.Accepts(c.ID):
			r.Accepted = append(r.Accepted, c)
		case c.Check.Advisory():
			r.Advisory = append(r.Advisory, c)
		default:
			open = append(open, c)
		}
	}
	// What a draft would break must not be crowded out by the faults that the site has anyway.
	slices.SortStableFunc(open, func(a, b *check.Cause) int { return min(b.FromDraft, 1) - min(a.FromDraft, 1) })
	p := plan.Make(site, open)
	r.Steps, r.Aside, r.Platform = p.Steps, p.Aside, p.Platform
	r.plan = p
	r.stepNumbers = numberCauses(p.Steps)
	r.MapResults = newRedirectMap(site)
	r.Google = newGoogle(site)
	r.ClickPeriods = site.ClickPeriods()
	r.Logs = newLogs(site)
	r.Summary = r.summarise()
	return r
}

// Suit fits advice on a cause to the site's platform.
func (r *Report) Suit(advice message.Message, c *check.Cause) message.Message {
	return r.plan.Suit(advice, c)
}

// Findings yields every finding, in the order of the causes.
func (r *Report) Findings() iter.Seq[*check.Finding] { return r.site.Findings() }

// Listings returns the URLs that a sitemap lists.
func (r *Report) Listings(m *check.Sitemap) []*check.URL { return r.site.Listings(m) }

// WhatIsThere says what a crawler would find at a URL if robots.txt let it look.
func (r *Report) WhatIsThere(u *check.URL) message.Message { return words.WhatIsThere(r.site, u) }

// SitemapEdits works out the edits for each sitemap that needs any.
func (r *Report) SitemapEdits() []fix.SitemapEdits { return fix.Sitemaps(r.site) }

// Suggestions returns where each lost address might lead.
func (r *Report) Suggestions() []fix.Suggestion { return fix.Redirects(r.site) }

// Proposals works out up to two edits of robots.txt; either may be nil.
func (r *Report) Proposals() (safe, ifRanking *fix.Proposal) { return fix.Proposals(r.site) }

// Checks returns the outcomes with a status, in the catalogue's order.
func (r *Report) Checks(status check.Status) []*check.Outcome {
	var outcomes []*check.Outcome
	for _, o := range r.Outcomes {
		if o.Status() == status {
			outcomes = append(outcomes, o)
		}
	}
	return outcomes
}

// WordsReader is described in check.Site.
func (r *Report) WordsReader() *check.WordsReader { return r.site.WordsReader() }

// Met returns every URL that the run met, by address. Unlike URLs, it has resources and links that were not followed.
func (r *Report) Met() []*check.URL { return r.site.Met() }
