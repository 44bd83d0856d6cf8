package report

import (
	"fmt"
	"slices"
	"strings"

	"seoaudit/audit"
	"seoaudit/check"
	"seoaudit/report/internal/words"
)

// Explain words an explanation as plain text. It has no colour and no table, so that it survives being pasted anywhere.
func Explain(e *audit.Explanation) string {
	var b strings.Builder
	line := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&b, "%-15s %s\n", name+":", value)
		}
	}
	u := e.URL
	fmt.Fprintf(&b, "%s\n\n", u.Address)
	line("Verdict", fmt.Sprintf("%s, for %s. %s", u.Verdict, e.Crawler.Name, words.VerdictMeaning(u.Verdict)))
	line("Because", u.Reason().String())
	if e.HomeRobots().Draft {
		line("Judged by", "A draft robots.txt, not the live one")
	}
	if u.Rendered() && e.Run.Lacking != nil {
		line("Not read", strings.Join(e.Run.Lacking, ", ")+", whose scripts may change the page")
	}
	if p := e.Page; p != nil && u.Read() {
		line("Answer", strings.TrimSpace(fmt.Sprintf("%d %s", p.Status, p.ContentType))+", at "+p.Time.Format("2006-01-02 15:04 UTC"))
		line("Title", u.Title)
		own := e.WordsReader().Of(u)
		line("Description", own.Description)
		line("H1", own.H1)
		for _, text := range e.Directives(p) {
			line("Directive", text.String())
		}
		for _, text := range check.Canonicals(p) {
			line("Canonical tag", text.String())
		}
	}
	for _, signal := range words.Signals(u) {
		if signal.Name != words.NoindexLabel && signal.Name != words.HreflangLabel {
			line(signal.Name.String(), signal.Value.String())
		}
	}
	for _, target := range slices.Compact([]*check.URL{u.Canonical, u.Chain().End()}) {
		if target != nil && target != u {
			line("Leads to", strings.TrimSuffix(fmt.Sprintf("%s is %s: %s", target.Address, target.Verdict, target.Reason()), ": "))
		}
	}
	for _, a := range u.Alternates {
		line("Hreflang", fmt.Sprintf("%s %s (%s)", a.Code(), a.Target.Address, a.Target.Verdict))
	}

	if len(e.Findings) > 0 {
		b.WriteString("\nFindings\n")
	}
	for _, f := range e.Findings {
		k := f.Cause.Check
		fmt.Fprintf(&b, "- %s: %s [%s]\n  %s\n  Fix: %s\n", k.Severity, k.Title, k.ID, f.Evidence, f.Cause.Fix)
	}

	b.WriteString("\nCrawlers\n")
	var answers []string
	names := map[string][]string{}
	for _, view := range e.Crawlers {
		answer := crawlerAnswer(view)
		if !slices.Contains(answers, answer) {
			answers = append(answers, answer)
		}
		names[answer] = append(names[answer], view.Crawler.Name)
	}
	for _, answer := range answers {
		fmt.Fprintf(&b, "- %s\n  %s\n", answer, strings.Join(names[answer], ", "))
	}
	return strings.TrimSuffix(b.String(), "\n")
}

func crawlerAnswer(v audit.CrawlerView) string {
	answer := "Allowed; no rule matches"
	switch {
	case !v.Known:
		answer = "Unknown, as robots.txt could not be read"
	case !v.Allowed:
		answer = fmt.Sprintf("Blocked by line %d (%s)", v.Line, v.Rule)
	case v.Line > 0:
		answer = fmt.Sprintf("Allowed by line %d (%s)", v.Line, v.Rule)
	}
	switch {
	case v.Noindex == "":
		return answer
	case v.Known && !v.Allowed:
		return answer + ", which hides a noindex"
	}
	return answer + ", but the page is noindex"
}
