package model

import (
	"slices"
	"time"

	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/report/internal/words"
)

var (
	homeFails     = message.Define("outage.home-fails", "The home page does not work: it answers with error %[1]s.")
	siteBlocked   = message.Define("outage.site-blocked", "The site is closed to %[1]s: robots.txt blocks its pages.")
	siteNoindex   = message.Define("outage.site-noindex", "The site is closed to %[1]s: its pages are marked noindex.")
	homeBlocked   = message.Define("outage.home-blocked", "The home page is closed to %[1]s: robots.txt blocks it.")
	homeNoindex   = message.Define("outage.home-noindex", "The home page is closed to %[1]s: it is marked noindex.")
	allListedShut = message.Define("outage.listed-pages", "No page in the sitemaps can be indexed by %[1]s.")
)

// A Standing is what the portfolio weighs of a site. Accepted causes count in none of it.
type Standing struct {
	Started time.Time
	// Outage is a sentence on a failing home page or a closed site, if there is one.
	Outage message.Message
	// Lost counts the pages lost since the previous audit, and Loss is a sentence on what became of them.
	Lost int
	Loss message.Message
	// Listed is as in Funnel. Unlisted counts the lost pages, and the failing home page, that the summary's verdicts leave out.
	Listed   bool
	Unlisted int
	// Open counts the findings, and NewErrors those of its errors that the previous audit did not have.
	Open      Counts
	NewErrors int
	// Draft is set when a draft robots.txt gave the verdicts.
	Draft bool
	// Staging is set when a staging copy stood in for the site.
	Staging bool
	// Narrowed is set when the user chose to leave pages unfetched, other than by a sample.
	Narrowed bool
}

func (r *Report) standing() Standing {
	settings := r.Run.Settings
	s := Standing{
		Listed:   r.Funnel.Listed,
		Started:  r.Run.Started,
		Draft:    r.HomeRobots.Draft,
		Staging:  settings.Staging != "",
		Narrowed: settings.NoPages || len(settings.Include)+len(settings.Exclude) > 0,
	}
	accepted := map[*check.Cause]bool{}
	for _, c := range r.Accepted {
		accepted[c] = true
	}
	var aboutHome acceptance
	aboutPages := map[*check.URL]acceptance{}
	if r.Changes != nil {
		for _, page := range r.Changes.Pages.Lost {
			aboutPages[page.URL] = acceptance{}
		}
	}
	for f := range r.site.Faults() {
		k := f.Cause.Check
		if !accepted[f.Cause] {
			s.Open[k.Severity]++
		}
		if k.Severity == check.Error && (f.URL == r.Home || k.ID == "home-page-failing" || k.ID == "robots-blocks-site") {
			aboutHome = aboutHome.with(accepted[f.Cause])
		}
		if soFar, isLost := aboutPages[f.URL]; isLost && k.Severity >= check.Warning {
			aboutPages[f.URL] = soFar.with(accepted[f.Cause])
		}
	}
	if !aboutHome.complete() {
		s.Outage = r.outage()
	}
	if refusal, wholeSite := r.refusal(); wholeSite {
		s.Outage = refusal
	}
	isUnlisted := func(u *check.URL) bool { return r.Funnel.Listed && !u.Listed() }
	if _, isLost := aboutPages[r.Home]; !isLost && !s.Outage.IsZero() && isUnlisted(r.Home) && slices.Contains(shutOut, r.Home.Verdict) {
		s.Unlisted++
	}
	if r.Changes == nil {
		return s
	}
	for _, f := range r.Changes.New {
		if f.Cause.Check.Severity == check.Error && !accepted[f.Cause] {
			s.NewErrors++
		}
	}
	unaccepted := *r.Changes
	unaccepted.Pages.Lost = nil
	for _, page := range r.Changes.Pages.Lost {
		if aboutPages[page.URL].complete() || page.Retired() {
			continue
		}
		unaccepted.Pages.Lost = append(unaccepted.Pages.Lost, page)
		if isUnlisted(page.URL) {
			s.Unlisted++
		}
	}
	s.Lost = len(unaccepted.Pages.Lost)
	if s.Lost > 0 {
		s.Loss = words.WhatHappened(r.site, &unaccepted)
	}
	return s
}

// An acceptance tells whether the findings about something have been accepted.
type acceptance struct{ someAccepted, someOpen bool }

func (a acceptance) with(accepted bool) acceptance {
	return acceptance{a.someAccepted || accepted, a.someOpen || !accepted}
}

func (a acceptance) complete() bool { return a.someAccepted && !a.someOpen }

// shutOut holds the verdicts that close a page. A redirect or a canonical may lead to one that is open.
var shutOut = []check.Verdict{check.Blocked, check.Noindex, check.Broken, check.ServerError}

func (r *Report) outage() message.Message {
	if r.Home.Fails() {
		return homeFails.With(words.Digits(r.Home.Status))
	}
	if fault := words.HomeFault(r.site); !fault.IsZero() {
		return fault
	}
	tally, shut := r.Funnel.Tally, 0
	for _, v := range shutOut {
		shut += tally[v]
	}
	// Without pages fetched, the blocked URLs are the only ones checked, and say nothing of the rest.
	allShut := shut > 0 && (shut == tally.Total() || shut == r.Funnel.Checked() && shut > tally[check.Blocked])
	homeShut := slices.Contains(shutOut, r.Home.Verdict)
	closedTo := words.EngineOrCrawler(r.site)
	switch {
	case allShut && homeShut && shut == tally[check.Blocked]:
		return siteBlocked.WithText(closedTo)
	// The noindex of a whole site leaves its redirects and blocked pages as they were.
	case homeShut && tally[check.Indexable] == 0 && r.Home.Verdict == check.Noindex && 2*tally[check.Noindex] > r.Funnel.Checked():
		return siteNoindex.WithText(closedTo)
	case r.Home.Verdict == check.Blocked:
		return homeBlocked.WithText(closedTo)
	case homeShut:
		return homeNoindex.WithText(closedTo)
	case allShut && shut == tally.Total():
		return allListedShut.WithText(closedTo)
	}
	return nothing
}
