package words

import (
	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/record"
)

// The headings of what Search Console said.
var (
	GoogleTitle         = message.Fixed("google.title", "Search Console")
	GoogleVerdictLabel  = message.Fixed("google.label.verdict", "Google's verdict")
	GoogleCanonical     = message.Fixed("google.label.canonical", "Google's canonical")
	GoogleCrawled       = message.Fixed("google.label.crawled", "Last fetched by Google")
	GoogleInspected     = message.Fixed("google.label.inspected", "Inspected")
	GoogleState         = message.Fixed("google.label.state", "State in Search Console")
	GoogleDifference    = message.Fixed("google.label.difference", "Difference")
	GoogleAccount       = message.Fixed("google.label.account", "What Google says")
	GoogleClicks        = message.Fixed("google.label.clicks", "Clicks")
	GoogleEarlierClicks = message.Fixed("google.label.earlier-clicks", "Earlier clicks")
	GoogleSitemap       = message.Fixed("google.label.sitemap", "Submitted sitemap")
	GoogleSitemapURLs   = message.Fixed("google.label.sitemap-urls", "URLs")
	GoogleErrors        = message.Fixed("google.label.errors", "Errors")
	GoogleWarnings      = message.Fixed("google.label.warnings", "Warnings")

	GoogleDisagreesSheet = message.Fixed("google.sheet.disagrees", "Google disagrees")
	GoogleDisagreesAbout = message.Fixed("google.sheet.disagrees.about", "Inspected pages on which Google and the audit disagree")
	GoogleSitemapsSheet  = message.Fixed("google.sheet.sitemaps", "Sitemaps in Google")
	GoogleSitemapsAbout  = message.Fixed("google.sheet.sitemaps.about", "The state of each sitemap in Search Console")
)

var (
	googleIndexed    = message.Define("google.indexed", "Indexed")
	googleNotIndexed = message.Define("google.not-indexed", "Not indexed")
	googleHasIt      = message.Define("google.dated.indexed", "Google: indexed as of %[1]s")
	googleLacksIt    = message.Define("google.dated.not-indexed", "Google: not indexed as of %[1]s")
	sitemapPending   = message.Define("google.sitemap.pending", "Waiting to be read")
	sitemapUnread    = message.Define("google.sitemap.unread", "Not read")
	sitemapRead      = message.Define("google.sitemap.read", "Read on %[1]s")
	googleHeadline   = message.DefinePlural("google.headline",
		"Of %[1]d page inspected in Search Console, Google has indexed %[2]d.",
		"Of %[1]d pages inspected in Search Console, Google has indexed %[2]d.")
	googleDisagrees = message.DefinePlural("google.disagrees",
		"Google and the audit disagree on %[1]d page.",
		"Google and the audit disagree on %[1]d pages.")
	googleNotSample = message.Define("google.not-a-sample",
		"Pages that lost clicks or have findings are inspected first, so these counts say nothing about the other pages.")
	googleClicks = message.DefinePlural("google.clicks",
		"The site had %[1]d click from %[2]s to %[3]s, and %[4]d in the 28 days before.",
		"The site had %[1]d clicks from %[2]s to %[3]s, and %[4]d in the 28 days before.")
	googleProperty = message.Define("google.property", "The figures are those of the property %[1]s.")
	clickedURLs    = message.DefinePlural("google.clicked",
		"Of %[1]d URL that has clicks or was given in a list: %[2]s.",
		"Of %[1]d URLs that have clicks or were given in a list: %[2]s.")
	clicksAtRisk = message.DefinePlural("google.clicks-at-risk",
		"Those that cannot be indexed and have not moved had %[1]d click.",
		"Those that cannot be indexed and have not moved had %[1]d clicks.")
)

var disagreements = map[check.Disagreement]message.Code{
	check.GoogleMetObstacle:  message.Define("google.differs.obstacle", "Indexable, but Google met a block or error"),
	check.GoogleChoseOther:   message.Define("google.differs.canonical", "Indexable, but Google chose another address"),
	check.GoogleLeftOut:      message.Define("google.differs.left-out", "Indexable, but not indexed"),
	check.GoogleStillIndexes: message.Define("google.differs.still-indexed", "Not indexable, but still indexed"),
}

// Disagreement names a way in which Google's verdict differs.
func Disagreement(d check.Disagreement) message.Message { return disagreements[d].With() }

// GoogleVerdict says nothing for a page that was not inspected.
func GoogleVerdict(g *record.Inspection) message.Message {
	switch {
	case g == nil:
		return nothing
	case g.Indexed:
		return googleIndexed.With()
	}
	return googleNotIndexed.With()
}

// GoogleBeside is Google's verdict with its date, to stand under the audit's. It says nothing for a page that was not inspected.
func GoogleBeside(u *check.URL) message.Message {
	switch {
	case u.Google == nil:
		return nothing
	case u.Google.Indexed:
		return googleHasIt.With(message.Day(u.Google.Time))
	}
	return googleLacksIt.With(message.Day(u.Google.Time))
}

func googleFacts(u *check.URL) []Fact {
	if u.Google == nil {
		return nil
	}
	return []Fact{{GoogleTitle, u.GoogleEvidence()}}
}

// GoogleSitemapState says when Google read a sitemap.
func GoogleSitemapState(m record.GoogleSitemap) message.Message {
	switch {
	case m.Pending:
		return sitemapPending.With()
	case m.Downloaded.IsZero():
		return sitemapUnread.With()
	}
	return sitemapRead.With(message.Day(m.Downloaded))
}

// GoogleHeadline counts only what was inspected, and says nothing if nothing was.
func GoogleHeadline(g *record.Google, disagreeing int) message.Message {
	if len(g.Inspections) == 0 {
		return nothing
	}
	indexed := 0
	for _, inspection := range g.Inspections {
		if inspection.Indexed {
			indexed++
		}
	}
	line := googleHeadline.With(message.Number(len(g.Inspections)), message.Number(indexed))
	if disagreeing > 0 {
		line = message.Join(line, googleDisagrees.With(message.Number(disagreeing)))
	}
	return line
}

// GoogleClicksLine sums up the two periods, and says nothing if they were not read.
func GoogleClicksLine(g *record.Google) message.Message {
	if g.To.IsZero() {
		return nothing
	}
	var later, earlier int
	for _, row := range g.Clicks {
		later += row.Clicks
		earlier += row.EarlierClicks
	}
	from, to := message.Day(g.From), message.Day(g.To)
	return googleClicks.With(message.Number(later), from, to, message.Number(earlier))
}

// GoogleBasis says what the figures stand for, and what is missing from them.
func GoogleBasis(site *check.Site) message.Message {
	g := site.Google
	parts := []message.Message{googleProperty.WithText(g.Property), site.WhyUnlikeGoogle()}
	if len(g.Inspections) > 0 && len(g.Inspections) < len(site.URLs) {
		parts = append(parts, googleNotSample.With())
	}
	for _, gap := range site.Coverage.Gaps {
		if gap.Kind == check.GapGoogle {
			parts = append(parts, gap.Text)
		}
	}
	return message.Join(parts...)
}

// ClickedLine is GivenLine for a run with clicks from Search Console.
func ClickedLine(given check.Tally, atRisk int) message.Message {
	return verdictsLine(clickedURLs, given, atRisk)
}
