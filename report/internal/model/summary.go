package model

import (
	"iter"
	"slices"
	"strings"

	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/record"
	"seoaudit/report/internal/words"
)

var exportStops = words.Counted(message.Define("summary.given.truncated",
	"Search Console's export stops at %[1]d rows, so the list may leave URLs out."))

// A Summary is a report in brief, for the terminal and the portfolio.
type Summary struct {
	Site string
	// Address is Site with the folder that the site may live in.
	Address string
	// Name is the client's name, or else the site's host.
	Name     string
	Headline message.Message
	// NotPages says why Headline counts fewer pages than Verdicts has URLs, if it does.
	NotPages message.Message
	Opening  Opening
	Verdicts check.Tally
	Findings Counts
	// Advisory counts the findings of advisory checks, which are in no other count.
	Advisory int
	// Steps holds the first few of the plan.
	Steps     []StepSummary
	Gaps      []check.Gap
	MovedFrom string
	// HomeFault is a sentence on a home page that answers an error, if there is one.
	HomeFault message.Message
	// Accepted counts the findings of accepted causes, which are in neither the plan nor a gate.
	Accepted int
	// GoogleClicks is set if Search Console added URLs to Given.
	GoogleClicks bool
	// Given counts the URLs of the user's own list, and ClicksAtRisk the clicks of those that cannot be indexed, moves aside.
	ClicksAtRisk int
	Given        check.Tally
	// GivenTruncated is set when an export among the lists stops at Search Console's limit.
	GivenTruncated bool
	Inconclusive   bool
	Unverified     bool
	// CutShort is set when a limit that the user did not choose left something unread.
	CutShort bool
	// Sampled is set when a limit left some pages unfetched, so that most counts are the sample's.
	Sampled  bool
	Standing Standing
	// Changes is nil for a site's first audit.
	Changes *ChangeSummary
	// RedirectMap sums up the user's map, if there is one.
	RedirectMap message.Message
	// Logs sums up the access logs, if there are any.
	Logs message.Message
	// WhatIf is a sentence on a draft robots.txt, if there is one.
	WhatIf message.Message
	// Staging holds sentences on the copy that stood in for the site, if one did.
	Staging []message.Message
}

// summarySteps is the most steps that a summary names.
const summarySteps = 5

// A StepSummary is one step of the action plan in brief.
type StepSummary struct {
	Severity check.Severity
	// Label is that of the step's first cause, with a count of the others.
	Title, Label message.Message
	// Extent is "30 pages" or "2 lines".
	Extent message.Message
	// Blame is as Report.StepBlame.
	Blame message.Message
}

func (r *Report) summarise() Summary {
	limited := func(u *check.URL) bool { return u.State == record.Limited }
	s := Summary{
		Site:         r.Origin,
		Address:      words.SiteAddress(r.site),
		Name:         r.Run.Settings.Name,
		Headline:     r.headline(),
		NotPages:     words.NotPages(r.site, r.Funnel.Tally, r.Funnel.Listed),
		Verdicts:     r.Funnel.Tally,
		Findings:     CountFindings(r.site.Faults()),
		Gaps:         r.Coverage.Gaps,
		MovedFrom:    r.Coverage.MovedFrom,
		HomeFault:    words.HomeFault(r.site),
		Inconclusive: r.Coverage.Inconclusive,
		Unverified:   r.Coverage.Unverified,
		CutShort:     r.Coverage.CutShort,
		Sampled:      !r.Run.Settings.NoPages && slices.ContainsFunc(r.URLs, limited),
		RedirectMap:  r.MapResults.Line(),
		Logs:         r.Logs.Line(),
		Staging:      words.Staging(r.site),
		WhatIf:       words.WhatIf(r.site, r.Effect),
	}
	s.Opening = r.withClicks(r.withGoogle(r.withOutage(r.withLogs(r.opening(s.Headline)))))
	s.Standing = r.standing()
	s.GoogleClicks = r.Google != nil && len(r.Google.Clicks) > 0
	if s.Name == "" {
		_, s.Name, _ = strings.Cut(s.Address, "://")
	}
	for _, u := range r.URLs {
		if u.Given == nil {
			continue
		}
		s.Given[u.Verdict]++
		s.GivenTruncated = s.GivenTruncated || u.Given.Truncated
		if u.Verdict != check.Indexable && r.isLost(u) {
			s.ClicksAtRisk += u.Given.MostClicks()
		}
	}
	for _, c := range r.Accepted {
		if !c.Check.Advisory() {
			s.Accepted += len(c.Findings)
		}
	}
	for _, o := range r.Outcomes {
		if o.Check.Advisory() {
			s.Advisory += o.Findings
		}
	}
	for _, step := range r.Steps[:min(len(r.Steps), summarySteps)] {
		extent := words.Commas(words.StepExtent(step), s.StepBasis(step))
		label := step.Causes[0].Label
		if others := len(step.Causes) - 1; others > 0 {
			label = words.Commas(label, words.AndMore(others))
		}
		s.Steps = append(s.Steps, StepSummary{Severity: step.Severity, Title: step.Title, Label: label,
			Extent: extent, Blame: r.StepBlame(step)})
	}
	if r.Changes != nil {
		s.Changes = SummariseChanges(r.Changes)
	}
	return s
}

// GivenLine sums up the URLs of the user's own list, and says nothing without one.
func (s Summary) GivenLine() message.Message {
	line := words.GivenLine(s.Given, s.ClicksAtRisk)
	if s.GoogleClicks {
		line = words.ClickedLine(s.Given, s.ClicksAtRisk)
	}
	if s.GivenTruncated {
		line = message.Join(line, exportStops(record.ExportRows))
	}
	return line
}

// Basis says, for a sampled audit, whether a verdict's count is exact or the sample's alone. Otherwise it says nothing.
func (s Summary) Basis(v check.Verdict) message.Message {
	if !s.Sampled || !v.Known() {
		return nothing
	}
	return words.Basis(v == check.Blocked)
}

// Label names a verdict, with the basis of its count.
func (s Summary) Label(v check.Verdict) message.Message {
	return words.Aside(words.Verdict(v), s.Basis(v))
}

// VerdictCounts yields the name and count of each verdict that the headline's URLs have.
func (s Summary) VerdictCounts() iter.Seq2[message.Message, int] {
	return func(yield func(message.Message, int) bool) {
		for _, v := range words.VerdictOrder {
			if n := s.Verdicts[v]; n > 0 && !yield(s.Label(v), n) {
				return
			}
		}
	}
}

// CauseBasis is Basis for the count of a cause.
func (s Summary) CauseBasis(c *check.Cause) message.Message {
	if !s.Sampled {
		return nothing
	}
	return words.Basis(c.Check.Needs&check.Pages == 0)
}

func (r *Report) isLost(u *check.URL) bool {
	fate, _ := r.site.FateOf(u)
	return fate == check.PageLost
}
