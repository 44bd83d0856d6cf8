package html

import (
	"slices"
	"strings"

	"seoaudit/check"
	"seoaudit/internal/fix"
	"seoaudit/internal/history"
	"seoaudit/report/internal/model"
)

const (
	shownChanges   = 6
	shownPages     = 5
	shownVerdicts  = 12
	shownDiffLines = 80
)

type fateView struct {
	model.Fate
	Causes shortList[model.Change]
}

// FateLists returns each fate with its widest causes.
func (v *view) FateLists() (fates []fateView) {
	for _, fate := range model.Fates(v.Changes) {
		fates = append(fates, fateView{fate, cut(model.ByCause(fate.Findings), shownChanges)})
	}
	return fates
}

type pageFateView struct {
	model.PageFate
	Shown shortList[model.PageGroup]
}

// PageFates returns each fate with its chief reasons.
func (v *view) PageFates() (fates []pageFateView) {
	for _, fate := range model.PageFates(v.Changes) {
		fates = append(fates, pageFateView{fate, cut(fate.Groups, shownChanges)})
	}
	return fates
}

// SomePages returns the first of a group's pages.
func (v *view) SomePages(g model.PageGroup) shortList[history.PageChange] {
	return cut(g.Pages, shownPages)
}

// ChangedVerdicts leaves out the pages that were lost, moved or gained, which have a section of their own.
func (v *view) ChangedVerdicts() shortList[history.VerdictChange] {
	others := slices.DeleteFunc(slices.Clone(v.Changes.Verdicts), func(c history.VerdictChange) bool {
		return c.URL.OnSite && (c.Was == check.Indexable || c.URL.Verdict == check.Indexable)
	})
	return cut(others, shownVerdicts)
}

// ShrunkSitemaps returns those that lost the most.
func (v *view) ShrunkSitemaps() shortList[history.Shrinkage] {
	return cut(v.Changes.Shrunk, shownChanges)
}

type diffLine struct{ Class, Text string }

// Diff splits a unified diff for colouring, without its file names.
func (v *view) Diff(diff string) shortList[diffLine] {
	var lines []diffLine
	for _, text := range strings.Split(strings.TrimSuffix(diff, "\n"), "\n")[2:] {
		lines = append(lines, diffLine{map[byte]string{'+': "added", '-': "removed", '@': "hunk"}[(text + " ")[0]], text})
	}
	return cut(lines, shownDiffLines)
}

type trendColumn struct {
	history.Point
	Indexable, Closed, Unknown int
}

type trend struct {
	Columns []trendColumn
	Highest int
}

// TrendChart returns the earlier runs and this one.
// It is nil if there is only one to show, or if this one is not a conclusive audit of the live site.
func (v *view) TrendChart() *trend {
	if v.Coverage.Inconclusive || !v.Run.OfLiveSite() {
		return nil
	}
	now := history.Point{Started: v.Run.Started, Origin: v.Origin, Crawler: v.Crawler.Token, Verdicts: v.Funnel.Tally, Comparable: true}
	if v.Changes != nil {
		now.Pages = v.Changes.Pages.Counts()
	}
	points := append(slices.Clone(v.Trend), now)
	points = slices.DeleteFunc(points, func(p history.Point) bool { return !p.Comparable || p.Crawler != v.Crawler.Token })
	if len(points) < 2 {
		return nil
	}
	t := &trend{}
	for _, p := range points[max(0, len(points)-model.TrendLength):] {
		f := model.Funnel{Tally: p.Verdicts}
		t.Columns = append(t.Columns, trendColumn{p, p.Verdicts[check.Indexable], f.Closed(), f.Unknown()})
		t.Highest = max(t.Highest, p.Verdicts.Total())
	}
	return t
}

type sideView struct {
	model.Side
	Shown shortList[fix.RuleEffect]
}

// Sides returns what the draft blocks and opens, by rule.
func (v *view) Sides() (views []sideView) {
	for _, s := range model.Sides(v.Effect) {
		if len(s.Rules) > 0 {
			views = append(views, sideView{s, cut(s.Rules, shownBlocks)})
		}
	}
	return views
}

// Some returns the first of a rule's URLs.
func (v *view) Some(urls []*check.URL) shortList[*check.URL] { return cut(urls, shownExamples) }

// NeverRead reports whether the run lacks a sitemap that the draft names.
func (v *view) NeverRead(address string) bool {
	return slices.Contains(v.SitemapLines().Unread, address)
}
