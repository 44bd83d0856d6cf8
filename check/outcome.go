package check

import (
	"cmp"

	"seoaudit/message"
	"seoaudit/page"
)

// A Status is how a check ended.
type Status string

// The statuses.
const (
	Found  Status = "found"
	Passed Status = "passed"
	NotRun Status = "not-run"
)

// An Outcome is what became of one check.
type Outcome struct {
	Check    *Check
	Findings int
	// Skipped is why the check was not run. Caveat is what a check that ran could not see.
	Skipped, Caveat message.Message

	site    *Site
	causes  map[causeKey]*Cause
	subject *URL
	report  Report
}

type causeKey struct {
	origin, in string
	what       message.Message
}

func newOutcome(s *Site, c *Check) *Outcome {
	o := &Outcome{Check: c, site: s, causes: map[causeKey]*Cause{}}
	o.report = o.add
	return o
}

// Status returns how the check ended.
func (o *Outcome) Status() Status {
	switch {
	case o.Findings > 0:
		return Found
	case !o.Skipped.IsZero():
		return NotRun
	}
	return Passed
}

// about returns the Report for a subject. It holds until the next call.
func (o *Outcome) about(subject *URL) Report {
	o.subject = subject
	return o.report
}

func (o *Outcome) add(root Root, evidence message.Message) {
	if o.subject.variant && o.Check.Needs&ReadHits == 0 {
		return // only the hits on it matter
	}
	root.Origin = cmp.Or(root.Origin, page.Origin(o.subject.Address))
	// One file that is served under two names takes one edit.
	if root.InRobots && o.site.byOrigin[root.Origin] != nil && o.site.byOrigin[root.Origin].Repeats {
		root.Origin = o.site.Origin
	}
	key := causeKey{root.Origin, root.In, root.What}
	c := o.causes[key]
	if c == nil {
		c = &Cause{Check: o.Check, Root: root}
		o.causes[key] = c
	}
	if c.Root.Fix != root.Fix {
		c.Root.Fix = nothing // only the check's own advice fits them all
	}
	if c.Root.Mend != root.Mend {
		c.Root.Mend = Mend{}
	}
	if root.sitemap != "" {
		if c.sitemaps == nil {
			c.sitemaps = map[string]bool{}
		}
		c.sitemaps[root.sitemap] = true
	}
	c.Root.Sources |= root.Sources
	c.Reach += root.Reach
	c.Findings = append(c.Findings, Finding{c, o.subject, root.Line, evidence})
}
