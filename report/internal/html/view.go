package html

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"seoaudit/check"
	"seoaudit/report/internal/model"
	"seoaudit/report/internal/words"
)

// The page shows this much of each list. The workbook has all of it.
const (
	shownExamples      = 3
	shownCauses        = 8
	shownBlocks        = 40
	shownRobotsLines   = 300
	shownSitemaps      = 60
	shownDecidingLines = 5
)

// A view is the model cut and grouped for the page.
type view struct {
	*model.Report
	Frame frame
	// Explorer is nil in print.
	Explorer *explorer
	// Scope is the explorer's name for the URLs that the funnel is about.
	Scope string

	funnelURLs []*check.URL
	causeIDs   map[*check.Cause]int
	ruleIDs    map[*check.Rule]int
	rules      []*check.Rule
	decided    map[*check.Rule]int // counts funnelURLs by rule
}

func newView(r *model.Report, script string) *view {
	v := &view{Report: r, Frame: newFrame(r.Brand, script), Scope: "all",
		causeIDs: map[*check.Cause]int{}, ruleIDs: map[*check.Rule]int{}, decided: map[*check.Rule]int{}}
	if r.Funnel.Listed {
		v.Scope = "listed"
	}
	for i, c := range r.Causes {
		v.causeIDs[c] = i
	}
	for _, u := range r.URLs {
		if u.Listed() || !r.Funnel.Listed {
			v.funnelURLs = append(v.funnelURLs, u)
			v.decided[u.Rule]++
		}
		v.RuleID(u.Rule)
	}
	return v
}

// CauseID and RuleID are the numbers by which the explorer knows a cause and a rule. No rule is 0.
func (v *view) CauseID(c *check.Cause) int { return v.causeIDs[c] }

func (v *view) RuleID(rule *check.Rule) int {
	if _, known := v.ruleIDs[rule]; !known && rule != nil {
		v.rules = append(v.rules, rule)
		v.ruleIDs[rule] = len(v.rules)
	}
	return v.ruleIDs[rule]
}

// Short gives an address as a reader would type it, without the site's own origin.
func (v *view) Short(address string) string {
	if path, ok := strings.CutPrefix(address, v.Origin+"/"); ok {
		address = "/" + path
	}
	return unescapeLetters(address)
}

func unescapeLetters(text string) string {
	return escapedText.ReplaceAllStringFunc(text, func(escaped string) string {
		plain, _ := url.PathUnescape(escaped) // the pattern admits only whole escapes
		if !utf8.ValidString(plain) || strings.ContainsFunc(plain, func(r rune) bool { return !unicode.IsPrint(r) }) {
			return escaped
		}
		return plain
	})
}

// escapedText matches the escapes of letters beyond ASCII. Other escapes can change what a URL means.
var escapedText = regexp.MustCompile(`(%[89A-F][0-9A-F])+`)

// Brief drops the site's own origin from the addresses in a piece of evidence.
func (v *view) Brief(evidence string) string {
	return unescapeLetters(strings.ReplaceAll(" "+evidence, " "+v.Origin+"/", " /")[1:])
}

// A bar is a tally whose parts lead to their rows.
type bar struct {
	Tally check.Tally
	Parts []part
}

type part struct {
	Verdict check.Verdict
	Link    countLink
}

// Bar splits a tally of the URLs that a filter selects.
func (v *view) Bar(t check.Tally, filter ...any) bar {
	b := bar{Tally: t}
	for _, verdict := range words.VerdictOrder {
		if t[verdict] > 0 {
			b.Parts = append(b.Parts, part{verdict, rowsLink(t[verdict], append(slices.Clone(filter), "verdict", verdict)...)})
		}
	}
	return b
}

// A shortList is the start of a list, with the number left out.
type shortList[T any] struct {
	Items []T
	More  int
}

func cut[T any](items []T, most int) shortList[T] {
	return shortList[T]{items[:min(len(items), most)], max(0, len(items)-most)}
}
