package model

import (
	"seoaudit/check"
	"seoaudit/internal/history"
	"seoaudit/message"
	"seoaudit/report/internal/words"
)

var (
	withDraft   = message.Define("draft.point.headline", "With the draft: %[1]s")
	pagesSince  = message.Define("change.pages", "Pages since %[1]s: %[2]s.")
	moreReasons = words.Counted(message.DefinePlural("change.pages.more-reasons",
		"Other pages were lost for %[1]d more reason.", "Other pages were lost for %[1]d more reasons."))
)

// An Opening is what a report says first: what has happened to the site's pages, or what a draft would do to them.
type Opening struct {
	// Lead is the first sentence.
	Lead message.Message
	// Points are the counts, rules and tags behind it.
	Points []message.Message
}

// openingReasons is the most rules and tags that an opening names.
const openingReasons = 3

// Compared returns the comparison, or nil if there is none or too little was read to claim any change.
func (r *Report) Compared() *history.Changes {
	if r.Coverage.Inconclusive {
		return nil
	}
	return r.Changes
}

// Blank reports whether the audit learnt nothing, so that "0 errors" would pass for good news.
func (r *Report) Blank() bool {
	return r.Coverage.Inconclusive && !r.HomeRobots.Known && r.Funnel.Checked() == 0 && len(r.Causes) == 0
}

// opening falls back on the headline where there is nothing to compare with.
func (r *Report) opening(headline message.Message) Opening {
	switch {
	case r.HomeRobots.Draft && !r.Coverage.Inconclusive:
		return Opening{words.DraftLead(r.site, r.Effect), append(r.draftPoints(), withDraft.With(headline))}
	case r.Compared() != nil:
		o := TellChanges(r.site, r.Changes)
		o.Points = append(o.Points, headline)
		return o
	}
	return Opening{Lead: headline}
}

// TellChanges says what became of a site's pages since an earlier run.
func TellChanges(site *check.Site, c *history.Changes) Opening {
	o := Opening{Lead: words.WhatHappened(site, c)}
	fates := PageFates(c)
	var counts []message.Message
	for _, fate := range fates {
		if fate.Key == "unchecked" && fate.Pages == 0 {
			continue
		}
		count := words.FateCounts[fate.Key].With(message.Number(fate.Pages))
		if fate.Clicks > 0 {
			count = words.Aside(count, words.Clicks(fate.Clicks))
		}
		counts = append(counts, count)
	}
	o.Points = []message.Message{pagesSince.With(message.Day(c.Earlier.Started), words.Commas(counts...))}
	lost := fates[0].Groups
	for _, group := range lost[:min(len(lost), openingReasons)] {
		o.Points = append(o.Points, words.Labelled(words.Aside(lostLabel, group.Extent()), words.Shorten(words.QuoteLength, group.Why)))
	}
	if more := len(lost) - openingReasons; more > 0 {
		o.Points = append(o.Points, moreReasons(more))
	}
	return o
}
