package main

import (
	"cmp"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"golang.org/x/text/transform"

	"seoaudit/audit"
	"seoaudit/check"
	"seoaudit/cmd/audit/internal/batch"
	"seoaudit/internal/history"
	"seoaudit/report"
)

// The terminal shows this much of each list. --json has all the findings.
const (
	shownChanges  = 10
	shownExamples = 3
)

func newDiff(c console) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Compare two stored runs",
		Long: "Shows the pages that were lost, moved and gained, the findings that are new,\n" +
			"fixed, still open and not re-checked, the URLs whose verdict changed, and\n" +
			"changes to robots.txt and the sitemaps.",
		Example: "  audit diff audits/example.com/2027-01-02T09-00-00Z audits/example.com",
		Args:    exactly(2),
		RunE: func(_ *cobra.Command, args []string) error {
			status := c.newStatus(batch.ComparingStage)
			later, changes, err := audit.Compare(audit.FindRun(args[0]), audit.FindRun(args[1]))
			status.close()
			if err != nil {
				return err
			}
			if asJSON {
				out := transform.NewWriter(c.out, jsonEscapes{})
				return cmp.Or(report.WriteDiffJSON(out, changes), out.Close())
			}
			c.showPages(later.Site, changes)
			c.showChanges(changes)
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON with lists of the pages and the findings")
	return cmd
}

func (c console) showPages(later *check.Site, changes *history.Changes) {
	opening := report.TellChanges(later, changes)
	c.say("%s\n%s", c.paint(bold, stripControl(opening.Lead.String())), opening.Points[0])
	for _, note := range changes.Differences {
		c.say("%s %s", c.paint(yellow, "!"), stripControl(note.String()))
	}
	for _, fate := range report.PageFates(changes) {
		showSome(c, fate.Name.String(), fate.Groups, func(group report.PageGroup) {
			c.say("  %s (%s)", stripControl(group.Why.String()), group.Extent())
			for _, p := range group.Pages[:min(len(group.Pages), shownExamples)] {
				example := p.Address
				if p.To != nil {
					example += " → " + p.To.Address
				}
				c.say("    %s", c.paint(dim, stripControl(example)))
			}
		})
	}
}

func (c console) showChanges(changes *history.Changes) {
	c.say("\n%s", c.paint(bold, report.SummariseChanges(changes).String()))
	for _, fate := range report.Fates(changes) {
		showSome(c, fate.Name.String(), report.ByCause(fate.Findings), func(change report.Change) {
			k := change.Cause.Check
			c.say("  %s  %s: %s (%s)", c.severity(k.Severity), k.Title, stripControl(change.Cause.Label.String()),
				humanize.Comma(int64(len(change.Findings))))
			for _, f := range change.Findings[:min(len(change.Findings), shownExamples)] {
				if fate.Key != "open" {
					c.say("           %s", c.paint(dim, stripControl(f.URL.Address)))
				}
			}
		})
	}
	showSome(c, "Verdict changed", changes.Verdicts, func(v history.VerdictChange) {
		c.say("  %s: %s → %s", stripControl(v.URL.Address), v.Was, v.URL.Verdict)
	})
	showSome(c, "Sitemaps that shrank", changes.Shrunk, func(s history.Shrinkage) {
		c.say("  %s: %d → %d URLs", stripControl(s.Sitemap), s.Was, s.Now)
	})
	if changes.RobotsDiff != "" {
		c.say("\n%s\n%s", c.paint(bold, "robots.txt"), strings.TrimSuffix(stripControl(changes.RobotsDiff), "\n"))
	}
}

func showSome[T any](c console, heading string, items []T, show func(T)) {
	if len(items) == 0 {
		return
	}
	c.say("\n%s", c.paint(bold, heading))
	for _, item := range items[:min(len(items), shownChanges)] {
		show(item)
	}
	if more := len(items) - shownChanges; more > 0 {
		c.say("  and %s more", humanize.Comma(int64(more)))
	}
}
