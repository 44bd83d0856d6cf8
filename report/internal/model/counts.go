package model

import (
	"iter"

	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/report/internal/words"
)

// Counts holds a number of findings for each severity.
type Counts [check.Error + 1]int

// Message gives "1 error, 2 warnings, 0 notices".
func (c Counts) Message() message.Message {
	return words.Commas(words.Errors(c[check.Error]), words.Warnings(c[check.Warning]), words.Notices(c[check.Notice]))
}

func (c Counts) String() string { return c.Message().String() }

// CountFindings counts by severity.
func CountFindings(findings iter.Seq[*check.Finding]) (c Counts) {
	for f := range findings {
		c[f.Cause.Check.Severity]++
	}
	return c
}

// Total adds up the severities.
func (c Counts) Total() int { return c[check.Error] + c[check.Warning] + c[check.Notice] }

// A Funnel accounts for every URL that the headline is about.
type Funnel struct {
	Tally check.Tally
	// Listed is false where the funnel is about all URLs of the site that the audit came to.
	Listed bool
}

// Count gives "3 sitemap URLs", or "3 URLs" for a site without a sitemap.
func (f Funnel) Count(n int) message.Message {
	if f.Listed {
		return words.SitemapURLs(n)
	}
	return words.URLs(n)
}

// Unknown counts the URLs of which the audit cannot say whether they are indexable.
func (f Funnel) Unknown() int { return f.Tally[check.Unverified] + f.Tally[check.NotFetched] }

// Checked counts the URLs whose verdict is known.
func (f Funnel) Checked() int { return f.Tally.Total() - f.Unknown() }

// Closed counts the URLs that are known not to be indexable.
func (f Funnel) Closed() int { return f.Checked() - f.Tally[check.Indexable] }

// NewFunnel is about the listed URLs or, where there are none, about all.
func NewFunnel(listed, all check.Tally) Funnel {
	if listed.Total() == 0 {
		return Funnel{all, false}
	}
	return Funnel{listed, true}
}
