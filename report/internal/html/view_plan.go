package html

import (
	"slices"
	"strings"

	"seoaudit/check"
	"seoaudit/internal/history"
	"seoaudit/internal/plan"
	"seoaudit/message"
	"seoaudit/report/internal/words"
)

// The page shows this much of the plan. The workbook and the tickets have every step.
const (
	shownFirstSteps = 3
	shownFullSteps  = 10
	shownSteps      = 60
	shownEditLines  = 20
)

// A card is a step of the plan as the page shows it.
type card struct {
	*plan.Step
	ClicksAtStake message.Message
	Number        int
	// Extent is "18 pages". Rows opens the rows that it counts, unless its N is 0.
	Extent message.Message
	Rows   countLink
	// Basis, Blame and WhyFewer are as in the model.
	Basis, Blame, WhyFewer message.Message
	// EditAnchor is the id of the robots.txt line that the edit changes, or "".
	EditAnchor string
	FromDraft  bool
	Note       history.Note
}

func (v *view) newCard(number int) card {
	step := v.Steps[number-1]
	c := card{
		Step: step, Number: number, Extent: words.StepExtent(step), ClicksAtStake: v.StepClicks(step),
		Basis: v.Summary.StepBasis(step), Blame: v.StepBlame(step), WhyFewer: v.WhyFewer(step),
		FromDraft: slices.ContainsFunc(step.Causes, func(c *check.Cause) bool { return c.FromDraft > 0 }),
		Note:      v.Notes.Joined(step.Causes),
	}
	if words.CountsPages(step) {
		c.Rows = rowsLink(len(step.Pages), "step", number)
	}
	inRobots := slices.IndexFunc(step.Causes, func(c *check.Cause) bool { return c.Root.InRobots })
	if step.Edit != nil && step.Edit.Line > 0 && inRobots >= 0 {
		c.EditAnchor = v.LineAnchor(step.Causes[inRobots].Root.Origin, step.Edit.Line)
	}
	return c
}

// cards returns the steps after the first so many, up to and including the last.
func (v *view) cards(after, last int) []card {
	var cards []card
	for number := after + 1; number <= min(last, len(v.Steps)); number++ {
		cards = append(cards, v.newCard(number))
	}
	return cards
}

// FirstSteps returns the top of the plan, for the cover.
func (v *view) FirstSteps() []card { return v.cards(0, shownFirstSteps) }

// FullSteps returns the steps that are shown in full.
func (v *view) FullSteps() []card { return v.cards(0, shownFullSteps) }

// BriefSteps returns the steps that follow FullSteps.
func (v *view) BriefSteps() shortList[card] {
	return shortList[card]{v.cards(shownFullSteps, shownSteps), max(0, len(v.Steps)-shownSteps)}
}

// ShownCauses returns the first of the causes that the step clears.
func (c card) ShownCauses() shortList[*check.Cause] { return cut(c.Causes, shownCauses) }

// Before and After return the start of each side of the edit.
func (c card) Before() shortList[string] { return cut(c.Edit.Before, shownEditLines) }

func (c card) After() shortList[string] { return cut(c.Edit.After, shownEditLines) }

// An example is one of a step's URLs. Evidence may be empty.
type example struct {
	Address  string
	Evidence message.Message
}

// Examples returns the first of the step's pages or, where it counts none, of the findings in its file.
func (c card) Examples() shortList[example] {
	var examples []example
	if c.Rows.N == 0 {
		findings := cut(c.Causes[0].Findings, shownExamples)
		for _, f := range findings.Items {
			examples = append(examples, example{f.URL.Address, ownEvidence(f)})
		}
		return shortList[example]{examples, findings.More}
	}
	pages := cut(c.Pages, shownExamples)
	for _, u := range pages.Items {
		examples = append(examples, example{u.Address, c.evidenceOn(u)})
	}
	return shortList[example]{examples, pages.More}
}

// evidenceOn returns the first thing that the step's findings say of a page beyond their causes' labels.
func (c card) evidenceOn(u *check.URL) message.Message {
	byAddress := func(f check.Finding, address string) int { return strings.Compare(f.URL.Address, address) }
	for _, cause := range c.Causes {
		i, found := slices.BinarySearchFunc(cause.Findings, u.Address, byAddress)
		if found && !cause.Findings[i].RepeatsRoot() {
			return cause.Findings[i].Evidence
		}
	}
	return message.Message{}
}

func ownEvidence(f check.Finding) message.Message {
	if f.RepeatsRoot() {
		return message.Message{}
	}
	return f.Evidence
}
