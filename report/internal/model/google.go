package model

import (
	"cmp"
	"slices"

	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/record"
	"seoaudit/report/internal/words"
)

// Google sets what Search Console said beside the audit.
type Google struct {
	*record.Google
	// Headline is about the inspections, and ClicksLine about the two periods. Either may say nothing.
	Headline, ClicksLine, Basis message.Message
	// Disagreeing holds the pages on which the verdicts differ, by kind and then by clicks.
	Disagreeing []*check.URL

	clicksByURL map[string]*record.Given
}

// OwnClicks returns the clicks that Search Console gave a page, whatever the user's lists say. It returns nil if there are none.
func (g *Google) OwnClicks(u *check.URL) *record.Given {
	return g.clicksByURL[page.Identity(u.Address)]
}

// newGoogle returns nil unless a property was found.
func newGoogle(site *check.Site) *Google {
	if site.Google == nil || site.Google.Property == "" {
		return nil
	}
	g := &Google{Google: site.Google, ClicksLine: words.GoogleClicksLine(site.Google), Basis: words.GoogleBasis(site)}
	g.clicksByURL = make(map[string]*record.Given, len(g.Clicks))
	for i, row := range g.Clicks {
		g.clicksByURL[page.Identity(row.URL)] = &g.Clicks[i]
	}
	if site.WhyUnlikeGoogle().IsZero() {
		for _, u := range site.Met() {
			if u.Disagreement() != check.NoDisagreement {
				g.Disagreeing = append(g.Disagreeing, u)
			}
		}
	}
	slices.SortStableFunc(g.Disagreeing, func(a, b *check.URL) int {
		byKind := cmp.Compare(a.Disagreement(), b.Disagreement())
		byClicks := cmp.Compare(g.OwnClicks(b).MostClicks(), g.OwnClicks(a).MostClicks())
		return cmp.Or(byKind, byClicks)
	})
	g.Headline = words.GoogleHeadline(site.Google, len(g.Disagreeing))
	return g
}

// withGoogle puts Google's count on the first screen, where the audit's alone could pass for all being well.
func (r *Report) withGoogle(o Opening) Opening {
	if r.Google != nil && !r.Google.Headline.IsZero() {
		o.Points = append(o.Points, r.Google.Headline)
	}
	return o
}
