package fixfiles

import (
	"iter"
	"strings"
	"unicode"

	"seoaudit/check"
	"seoaudit/internal/plan"
	"seoaudit/message"
	"seoaudit/report/internal/model"
	"seoaudit/report/internal/words"
)

var (
	ticketTitle   = message.Define("ticket.title", "Step %[1]d: %[2]s")
	auditOf       = message.Define("ticket.site-and-date", "%[1]s (audit of %[2]s)")
	blameLabel    = message.Fixed("ticket.label.draft", "Judged by a draft robots.txt")
	ownerLabel    = message.Fixed("ticket.label.owner", "For")
	whyLabel      = message.Fixed("ticket.label.why", "Why it matters")
	actionLabel   = message.Fixed("ticket.label.action", "What to do")
	beforeLabel   = message.Fixed("ticket.label.lines-before", "Before")
	afterLabel    = message.Fixed("ticket.label.lines-after", "After")
	removeLabel   = message.Fixed("ticket.label.lines-to-remove", "Remove")
	addLabel      = message.Fixed("ticket.label.lines-to-add", "Add")
	robotsLine    = message.Define("ticket.robots-line", "robots.txt line %[1]s")
	otherWayLabel = message.Fixed("ticket.label.otherwise", "The other way")
	whereLabel    = message.Fixed("ticket.label.where", "Where")
	testLabel     = message.Fixed("ticket.label.test", "Acceptance test")
	doneLabel     = message.Fixed("ticket.label.done", "Done when the next audit no longer finds")
	evidenceLabel = message.Fixed("ticket.label.evidence", "Evidence")
	urlsLabel     = message.Define("ticket.label.urls", "URLs (%[1]s)")
	withColon     = message.Define("ticket.label-with-colon", "%[1]s:")
	andMore       = words.Counted(message.DefinePlural("ticket.more", "and %[1]d more; see the report", "and %[1]d more; see the report"))
)

// ticketURLs is the most addresses that a ticket names.
const ticketURLs = 100

// A ticket is a step of the plan for somebody who does not have the report. Its texts are not yet escaped.
type ticket struct {
	// title starts with words of our own, so that a spreadsheet cannot take it for a formula.
	title    string
	severity check.Severity
	owner    check.Owner
	parts    []ticketPart
	lang     *message.Language
}

// A ticketPart has either a text of one line, or lines to be shown exactly.
type ticketPart struct {
	label message.Message
	text  string
	lines []string
	// more counts the lines that were left out.
	more int
}

func tickets(r *model.Report) iter.Seq[ticket] {
	return func(yield func(ticket) bool) {
		for i, step := range r.Steps {
			if !yield(newTicket(r, i+1, step)) {
				return
			}
		}
	}
}

func newTicket(r *model.Report, number int, step *plan.Step) ticket {
	title := r.Language.Say(ticketTitle.With(message.Number(number), step.Title))
	t := ticket{title: strings.Join(plainLines(title), " "), severity: step.Severity, owner: step.Owner, lang: r.Language}
	t.addText(words.SiteLabel, auditOf.With(message.Text(r.Summary.Address), message.Day(r.Run.Started)))
	t.addText(words.StagingState, message.Join(r.Summary.Staging...))
	t.addText(blameLabel, r.StepBlame(step))
	t.addText(ownerLabel, step.Owner.Name())
	t.addText(whyLabel, step.Why)
	t.addText(actionLabel, step.Action)
	if edit := step.Edit; edit != nil {
		t.addEdit(edit.Line, edit.Before, edit.After)
	}
	t.addText(otherWayLabel, step.Otherwise)
	t.addText(whereLabel, step.Where)
	t.addText(testLabel, step.Confirm)
	var causes []string
	for _, c := range step.Causes {
		causes = append(causes, t.lang.Say(words.Labelled(c.Check.Wording.Title, c.Label)))
	}
	t.addLines(doneLabel, causes, 0)
	t.addURLs(r, step)
	return t
}

func (t *ticket) addEdit(line int, before, after []string) {
	var place message.Message
	if line > 0 {
		place = robotsLine.With(words.Digits(line))
	}
	switch {
	case len(before) == 0:
		t.addLines(words.Aside(addLabel, place), after, 0)
	case len(after) == 0:
		t.addLines(words.Aside(removeLabel, place), before, 0)
	default:
		t.addLines(words.Aside(beforeLabel, place), before, 0)
		t.addLines(afterLabel, after, 0)
	}
}

// addURLs names the step's pages or, where it counts none, the findings in its file.
func (t *ticket) addURLs(r *model.Report, step *plan.Step) {
	var lines []string
	if !words.CountsPages(step) {
		findings := step.Causes[0].Findings
		for _, f := range findings[:min(len(findings), ticketURLs)] {
			lines = append(lines, f.URL.Address+" "+t.lang.Say(f.Evidence))
		}
		t.addLines(evidenceLabel, lines, len(findings)-len(lines))
		return
	}
	for _, u := range step.Pages[:min(len(step.Pages), ticketURLs)] {
		lines = append(lines, u.Address)
	}
	extent := words.Commas(words.StepExtent(step), r.Summary.StepBasis(step), r.StepClicks(step))
	t.addLines(urlsLabel.With(extent), lines, step.URLs-len(lines))
}

// addText keeps a text of several lines as a block, where no line's start can be taken for a heading or a list.
func (t *ticket) addText(label, text message.Message) {
	switch lines := plainLines(t.lang.Say(text)); {
	case len(lines) == 1:
		t.parts = append(t.parts, ticketPart{label: label, text: lines[0]})
	case len(lines) > 1:
		t.addLines(label, lines, 0)
	}
}

func (t *ticket) addLines(label message.Message, lines []string, more int) {
	if len(lines) > 0 {
		t.parts = append(t.parts, ticketPart{label: label, lines: plainLines(strings.Join(lines, "\n")), more: more})
	}
}

// heading words a part's label, with its colon.
func (t *ticket) heading(label message.Message) string { return t.lang.Say(withColon.With(label)) }

// plainLines splits a text into lines of valid UTF-8 without control characters.
func plainLines(text string) []string {
	if text == "" {
		return nil
	}
	replaceControl := func(r rune) rune {
		if r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}
	return strings.Split(strings.Map(replaceControl, text), "\n")
}
