package model

import (
	"strings"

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
	noindexTag      = message.Fixed("change.pages.noindex-tag", "A noindex tag in the page's code")
	unblockedByMove = words.Counted(message.DefinePlural("change.pages.unblocked-by-move",
		"%[1]d page that robots.txt blocked at its old address can be indexed at its new one. Check that this is meant.",
		"%[1]d pages that robots.txt blocked at their old addresses can be indexed at their new ones. Check that this is meant."))
	unhiddenByMove = words.Counted(message.DefinePlural("change.pages.unhidden-by-move",
		"%[1]d page that was marked noindex at its old address can be indexed at its new one. Check that this is meant.",
		"%[1]d pages that were marked noindex at their old addresses can be indexed at their new ones. Check that this is meant."))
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
	// The lead has counted the retired pages.
	lost := newPageFate("lost", lostLabel, c.Pages.LostUnretired(), plainReason).Groups
	for _, group := range lost[:min(len(lost), openingReasons)] {
		o.Points = append(o.Points, words.Labelled(words.Aside(lostLabel, group.Extent()), words.Shorten(words.QuoteLength, group.Why)))
	}
	if more := len(lost) - openingReasons; more > 0 {
		o.Points = append(o.Points, moreReasons(more))
	}
	o.Points = append(o.Points, openedPoints(c.Pages)...)
	return o
}

// plainReason keeps markup off the cover. The section on pages quotes the tag.
func plainReason(lost history.PageChange) message.Message {
	if lost.Verdict == check.Noindex && strings.HasPrefix(lost.Noindex, "<") {
		return noindexTag
	}
	return words.WhyLost(lost.URL)
}

// openedPoints tells of the pages that a move has taken out from under a block or a noindex.
func openedPoints(pages history.PageChanges) (points []message.Message) {
	var were check.Tally
	for _, verdict := range pages.Opened {
		were[verdict]++
	}
	if n := were[check.Blocked]; n > 0 {
		points = append(points, unblockedByMove(n))
	}
	if n := were[check.Noindex]; n > 0 {
		points = append(points, unhiddenByMove(n))
	}
	return points
}
