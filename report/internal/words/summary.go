package words

import (
	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/robots"
)

var (
	stagingTitle      = message.Fixed("callout.staging", "This is an audit of staging")
	draftTitle        = message.Fixed("callout.draft", "This is a what-if")
	draftLine         = message.Fixed("callout.draft.line", "The verdicts follow a draft robots.txt, not the one on the live site.")
	movedTitle        = message.Fixed("callout.moved", "The site has moved")
	movedLine         = message.Define("callout.moved.line", "The home page of %[1]s leads to %[2]s, which is what this report covers.")
	homeFailsTitle    = message.Fixed("callout.home-fails", "The home page does not work")
	addressFailsTitle = message.Fixed("callout.address-fails", "That address does not work")
	incompleteTitle   = message.Fixed("callout.incomplete", "This audit is not complete")
	inconclusiveTitle = message.Fixed("callout.inconclusive", "This audit is inconclusive")
	leftOutTitle      = message.Fixed("callout.left-out", "What this audit left out")

	notSearchTitle = message.Define("callout.not-search", "This report is about %[1]s alone")
	notSearchLine  = message.Define("callout.not-search.line",
		"%[1]s is not the crawler of a general search engine, so keeping it out may be meant. "+
			"Where the findings speak of search, they mean what %[1]s may use.")

	exactCount  = message.Fixed("summary.count-is.exact", "exact")
	sampleCount = message.Fixed("summary.count-is.sampled", "in the sample")

	givenURLs = message.DefinePlural("summary.given",
		"Of %[1]d URL in the list given to the audit: %[2]s.", "Of %[1]d URLs in the list given to the audit: %[2]s.")
	givenCounts = [...]message.Code{
		check.Indexable:     message.DefinePlural("summary.given.indexable", "%[1]d indexable", "%[1]d indexable"),
		check.Blocked:       message.DefinePlural("summary.given.blocked", "%[1]d blocked by robots.txt", "%[1]d blocked by robots.txt"),
		check.Noindex:       message.DefinePlural("summary.given.noindex", "%[1]d noindex", "%[1]d noindex"),
		check.Canonicalised: message.DefinePlural("summary.given.canonicalised", "%[1]d canonicalised", "%[1]d canonicalised"),
		check.Redirect:      message.DefinePlural("summary.given.redirect", "%[1]d redirect", "%[1]d redirect"),
		check.Broken:        message.DefinePlural("summary.given.broken", "%[1]d broken", "%[1]d broken"),
		check.ServerError:   message.DefinePlural("summary.given.server-error", "%[1]d server error", "%[1]d server error"),
		check.Unverified:    message.DefinePlural("summary.given.unverified", "%[1]d unverified", "%[1]d unverified"),
		check.NotFetched:    message.DefinePlural("summary.given.not-fetched", "%[1]d not fetched", "%[1]d not fetched"),
	}
)

// HomeFault is a sentence on a home page that answers an error, or nothing.
func HomeFault(site *check.Site) message.Message {
	for _, cause := range site.Causes {
		if cause.Check.ID == "home-page-failing" {
			return FullStop(cause.Findings[0].Evidence)
		}
	}
	return nothing
}

// A Callout is something that the reader must know before the numbers.
type Callout struct {
	Title   message.Message
	Lines   []message.Message
	Caution bool
}

// Callouts returns what stands at the top of a report.
func Callouts(site *check.Site) []Callout {
	var callouts []Callout
	if lines := Staging(site); lines != nil {
		callouts = append(callouts, Callout{Title: stagingTitle, Lines: lines})
	}
	if site.HomeRobots().Draft {
		callouts = append(callouts, Callout{Title: draftTitle, Lines: []message.Message{draftLine}})
	}
	if crawler := site.Crawler; crawler.Purpose != robots.Search && crawler.Purpose != "" {
		line := notSearchLine.WithText(crawler.Name)
		callouts = append(callouts, Callout{Title: notSearchTitle.WithText(crawler.Name), Lines: []message.Message{line}})
	}
	coverage := site.Coverage
	if coverage.MovedFrom != "" {
		line := movedLine.WithText(coverage.MovedFrom, site.Origin)
		callouts = append(callouts, Callout{Title: movedTitle, Lines: []message.Message{line}})
	}
	if fault := HomeFault(site); !fault.IsZero() {
		title := addressFailsTitle
		if site.Home.Fails() {
			title = homeFailsTitle
		}
		callouts = append(callouts, Callout{Title: title, Lines: []message.Message{fault}, Caution: true})
	}
	if len(coverage.Gaps) == 0 {
		return callouts
	}
	gaps := Callout{Title: incompleteTitle, Caution: !coverage.Complete}
	switch {
	case coverage.Inconclusive:
		gaps.Title = inconclusiveTitle
	case coverage.Complete:
		gaps.Title = leftOutTitle
	}
	for _, gap := range coverage.Gaps {
		gaps.Lines = append(gaps.Lines, gap.Text)
	}
	return append(callouts, gaps)
}

// GivenLine sums up the URLs of the user's own list, and says nothing without one.
func GivenLine(given check.Tally, atRisk int) message.Message {
	return verdictsLine(givenURLs, given, atRisk)
}

// verdictsLine gives every verdict's count, so that unread URLs cannot pass for lost ones.
func verdictsLine(sentence message.Code, given check.Tally, atRisk int) message.Message {
	var parts []message.Message
	for _, v := range VerdictOrder {
		if given[v] > 0 {
			parts = append(parts, givenCounts[v].With(message.Number(given[v])))
		}
	}
	if parts == nil {
		return nothing
	}
	line := sentence.With(message.Number(given.Total()), Commas(parts...))
	if atRisk == 0 {
		return line
	}
	return message.Join(line, clicksAtRisk.With(message.Number(atRisk)))
}

// Basis says whether a count in a sampled audit is exact or the sample's alone.
func Basis(exact bool) message.Message {
	if exact {
		return exactCount
	}
	return sampleCount
}
