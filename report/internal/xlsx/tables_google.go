package xlsx

import (
	"cmp"
	"slices"
	"time"

	"seoaudit/check"
	"seoaudit/record"
	"seoaudit/report/internal/model"
	"seoaudit/report/internal/words"
)

func googleOf(r *model.Report) *model.Google {
	return cmp.Or(r.Google, &model.Google{Google: &record.Google{}})
}

func inspectionOf(u *check.URL) *record.Inspection { return cmp.Or(u.Google, &record.Inspection{}) }

func whenKnown(t time.Time) cell {
	if t.IsZero() {
		return cell{}
	}
	return when(t)
}

// googleColumns adds Search Console's inspections to the sheet of all URLs.
func googleColumns(r *model.Report) []urlField {
	if len(googleOf(r).Inspections) == 0 {
		return nil
	}
	return []urlField{
		{words.GoogleVerdictLabel, plain, func(u *check.URL) cell { return say(words.GoogleVerdict(u.Google)) }},
		{words.GoogleInspected, date, func(u *check.URL) cell { return whenKnown(inspectionOf(u).Time) }},
		{words.GoogleState, plain, func(u *check.URL) cell { return text(inspectionOf(u).State) }},
		{words.GoogleCanonical, link, func(u *check.URL) cell { return text(u.GoogleCanonical()) }},
		{words.GoogleCrawled, date, func(u *check.URL) cell { return whenKnown(inspectionOf(u).Crawled) }},
	}
}

func googleDisagreesTable(r *model.Report) table {
	g := googleOf(r)
	laterClicks, earlierClicks := clickColumns(g.OwnClicks)
	t := newTable(words.GoogleDisagreesSheet, words.GoogleDisagreesAbout, slices.Values(g.Disagreeing),
		urlField{words.GoogleDifference, plain, func(u *check.URL) cell { return say(words.Disagreement(u.Disagreement())) }},
		urlColumn, verdictColumn, reasonColumn,
		urlField{words.GoogleVerdictLabel, plain, func(u *check.URL) cell { return say(words.GoogleVerdict(u.Google)) }},
		urlField{words.GoogleInspected, date, func(u *check.URL) cell { return when(u.Google.Time) }},
		urlField{words.GoogleAccount, plain, func(u *check.URL) cell { return say(u.GoogleEvidence()) }},
		laterClicks, earlierClicks)
	t.lead = g.Headline
	return t
}

func googleSitemapsTable(r *model.Report) table {
	type sitemap = record.GoogleSitemap
	type f = field[sitemap]
	return newTable(words.GoogleSitemapsSheet, words.GoogleSitemapsAbout, slices.Values(googleOf(r).Sitemaps),
		f{words.GoogleSitemap, link, func(m sitemap) cell { return text(m.URL) }},
		f{words.GoogleState, plain, func(m sitemap) cell { return say(words.GoogleSitemapState(m)) }},
		f{words.GoogleSitemapURLs, count, func(m sitemap) cell { return num(m.URLs) }},
		f{words.GoogleErrors, count, func(m sitemap) cell { return num(m.Errors) }},
		f{words.GoogleWarnings, count, func(m sitemap) cell { return num(m.Warnings) }})
}
