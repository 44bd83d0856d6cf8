package model

import (
	"slices"

	"seoaudit/check"
	"seoaudit/internal/plan"
	"seoaudit/message"
	"seoaudit/report/internal/words"
)

var fewerThanClosed = message.DefinePlural("summary.step.fewer-than-closed",
	"Line %[2]s closes %[1]d listed URL in all. This step leaves out the %[3]d that robots.txt closes to %[4]s too.",
	"Line %[2]s closes %[1]d listed URLs in all. This step leaves out the %[3]d that robots.txt closes to %[4]s too.")

var (
	tooLittleForPlan = message.Fixed("sheet.plan.too-little-read", "Too little of the site could be read to make a plan.")
	noStep           = message.Fixed("plan.empty.no-step", "Nothing that was checked calls for a step.")
	noOtherStep      = message.Fixed("plan.empty.no-other-step",
		"Nothing that was checked calls for a step, beyond what has been accepted.")
	noAction      = message.Fixed("sheet.plan.nothing-to-do", "Nothing that was checked needs action.")
	noOtherAction = message.Fixed("plan.empty.no-other-action", "Nothing else that was checked needs action.")
)

// An EmptyPlan says why a plan has no steps.
type EmptyPlan struct {
	Why      message.Message
	GoodNews bool
}

// EmptyPlan is for a report without steps.
func (r *Report) EmptyPlan() EmptyPlan {
	switch {
	case r.Coverage.Inconclusive:
		return EmptyPlan{Why: tooLittleForPlan}
	case len(r.Aside) > 0 && len(r.Accepted) > 0:
		return EmptyPlan{Why: noOtherStep}
	case len(r.Aside) > 0:
		return EmptyPlan{Why: noStep}
	case len(r.Accepted) > 0:
		return EmptyPlan{Why: noOtherAction, GoodNews: true}
	}
	return EmptyPlan{Why: noAction, GoodNews: true}
}

// StepNumber returns the number, from 1, of the step that clears a cause, or 0 if none does.
func (r *Report) StepNumber(c *check.Cause) int { return r.stepNumbers[c] }

func numberCauses(steps []*plan.Step) map[*check.Cause]int {
	numbers := map[*check.Cause]int{}
	for i, step := range steps {
		for _, c := range step.Causes {
			numbers[c] = i + 1
		}
	}
	return numbers
}

// StepBasis is Summary.Basis for the count of a step, which is exact only if those of all its causes are.
func (s Summary) StepBasis(step *plan.Step) message.Message {
	if !s.Sampled {
		return nothing
	}
	return words.Basis(!slices.ContainsFunc(step.Causes, func(c *check.Cause) bool { return c.Check.Needs&check.Pages != 0 }))
}

// StepBlame is Blame for all of a step's causes together.
func (r *Report) StepBlame(step *plan.Step) message.Message {
	fromDraft, findings := 0, 0
	for _, c := range step.Causes {
		fromDraft += c.FromDraft
		findings += len(c.Findings)
	}
	return r.blame(fromDraft, findings)
}

// WhyFewer says why a step that opens the site to another crawler counts fewer URLs than the table of crawlers.
func (r *Report) WhyFewer(step *plan.Step) message.Message {
	c := step.Causes[0]
	if !c.Root.InRobots || c.Root.Origin != r.HomeRobots.Origin || slices.Contains(r.HomeRobots.Rules.Lines, c.Root.Line) {
		return nothing
	}
	closed := 0
	for _, access := range r.Matrix {
		for _, rule := range access.Rules {
			if rule.Line == c.Root.Line && rule.Origin == c.Root.Origin {
				closed = max(closed, rule.Listed)
			}
		}
	}
	if c.Root.Reach == 0 || closed <= c.Reach {
		return nothing
	}
	return fewerThanClosed.With(message.Number(closed), words.Digits(c.Root.Line), message.Number(closed-c.Reach),
		message.Text(r.Crawler.Name))
}
