package html

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"

	"seoaudit/check"
	"seoaudit/internal/plan"
	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/record"
	"seoaudit/report/internal/words"
)

// The bits of a row's flags column.
const (
	inReport = 1 << iota // not only the subject of a finding, such as a style sheet
	isListed
	rulesKnown
	onSite
)

// An explorer holds the rows that the page's script searches. They are written
// as gzipped columns, since like values side by side compress several times better.
type explorer struct {
	view     *view
	rows     []*check.URL
	targets  []string // targetPath, by row
	index    map[*check.URL]uint32
	findings []*check.Finding
	// RowsLeftOut and FindingsLeftOut count what is past the limits.
	RowsLeftOut, FindingsLeftOut int
	Shown                        int

	// hides holds the few kinds of page that are behind blocks. A row's number for its kind is an index.
	hides []message.Message
	rules *ruleTable
}

func newExplorer(v *view, limits Limits) *explorer {
	e := &explorer{view: v, index: make(map[*check.URL]uint32, min(len(v.URLs), limits.Rows))}
	admit := func(u *check.URL) bool {
		if _, ok := e.index[u]; ok {
			return true
		}
		if len(e.rows) == limits.Rows {
			return false
		}
		e.index[u] = 0 // numbered once the rows are sorted
		e.rows = append(e.rows, u)
		return true
	}
	// Every cause gets some rows before any gets all. Then come other URLs that cannot be indexed, then the rest.
	const share = 100
	for _, first := range []bool{true, false} {
		for _, c := range v.Causes {
			if c.Check.Advisory() {
				continue
			}
			from, to := 0, min(share, len(c.Findings))
			if !first {
				from, to = to, len(c.Findings)
			}
			for i := from; i < to; i++ {
				if len(e.findings) < limits.Findings && admit(c.Findings[i].URL) {
					e.findings = append(e.findings, &c.Findings[i])
				} else {
					e.FindingsLeftOut++
				}
			}
		}
	}
	for _, indexable := range []bool{false, true} {
		for _, u := range v.URLs {
			if (u.Verdict == check.Indexable) == indexable && !admit(u) {
				e.RowsLeftOut++
			}
		}
	}
	for _, step := range v.Steps {
		for _, u := range step.Pages {
			admit(u)
		}
	}
	// Any room that is left goes to the site's resources and unfollowed links, which only a search shows.
	for _, u := range v.Met() {
		if u.OnSite {
			admit(u)
		}
	}
	e.Shown = len(v.URLs) - e.RowsLeftOut
	slices.SortFunc(e.rows, func(a, b *check.URL) int { return strings.Compare(a.Address, b.Address) })
	for i, u := range e.rows {
		e.index[u] = uint32(i)
		e.targets = append(e.targets, targetPath(u))
		if kind := hiddenKind(u); !slices.Contains(e.hides, kind) {
			e.hides = append(e.hides, kind)
		}
	}
	return e
}

func hiddenKind(u *check.URL) message.Message {
	if !u.Blocked() {
		return message.Message{}
	}
	kind, _ := words.Hidden(u)
	return kind
}

// explorerNames is what the numbers in the columns stand for. No list in it is null.
type explorerNames struct {
	Origin     string            `json:"origin"`
	Crawler    string            `json:"crawler"`
	Verdicts   []explorerVerdict `json:"verdicts"`
	Causes     []explorerCause   `json:"causes"`
	Steps      []explorerStep    `json:"steps"`
	Rules      []explorerRule    `json:"rules"`
	Sitemaps   []explorerSitemap `json:"sitemaps"`
	Crawlers   []string          `json:"crawlers"`
	Answers    [][]int           `json:"answers"`
	Hides      []explorerName    `json:"hides"`
	Severities []explorerName    `json:"severities"`
	// Logs and Google tell whether the rows have hits and Google's verdicts.
	Logs   bool `json:"logs"`
	Google bool `json:"google"`
}

// An explorerName has an id that is the same in every language.
type explorerName struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

type explorerVerdict struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	Known bool   `json:"known"`
}

type explorerStep struct {
	Title  string `json:"title"`
	Causes []int  `json:"causes"`
}

type explorerCause struct {
	Check    string `json:"check"`
	Title    string `json:"title"`
	Label    string `json:"label"`
	Severity string `json:"severity"`
}

type explorerSitemap struct {
	Name  string `json:"name"`
	Depth int    `json:"depth"`
}

func (e *explorer) names() explorerNames {
	v := e.view
	say := v.Language.Say
	n := explorerNames{
		Origin: v.Origin, Crawler: v.Crawler.Name, Rules: e.rules.rules, Answers: e.rules.answers,
		Causes: []explorerCause{}, Steps: []explorerStep{}, Sitemaps: []explorerSitemap{}, Crawlers: []string{},
		Hides: []explorerName{}, Logs: v.Logs != nil, Google: v.Google != nil && len(v.Google.Inspections) > 0,
	}
	for _, kind := range e.hides {
		n.Hides = append(n.Hides, explorerName{string(kind.Code()), say(kind)})
	}
	for _, severity := range words.SeverityOrder {
		n.Severities = append(n.Severities, explorerName{severity.String(), say(words.Severity(severity))})
	}
	for verdict := range check.Verdict(len(check.Tally{})) {
		n.Verdicts = append(n.Verdicts, explorerVerdict{verdict.String(), say(words.Verdict(verdict)), verdict.Known()})
	}
	for _, c := range v.Causes {
		// Advisory causes come last, so the others keep their numbers.
		if c.Check.Advisory() {
			break
		}
		n.Causes = append(n.Causes, explorerCause{c.Check.ID, say(c.Check.Wording.Title), say(c.Label), c.Check.Severity.String()})
	}
	for _, step := range v.Steps {
		causes := make([]int, len(step.Causes))
		for i, c := range step.Causes {
			causes[i] = v.causeIDs[c]
		}
		n.Steps = append(n.Steps, explorerStep{say(step.Title), causes})
	}
	for _, m := range v.Sitemaps {
		n.Sitemaps = append(n.Sitemaps, explorerSitemap{v.Short(m.URL.Address), m.Depth})
	}
	for _, a := range v.Matrix {
		n.Crawlers = append(n.Crawlers, a.Crawler.Name)
	}
	return n
}

func (e *explorer) writeColumns(out io.Writer) error {
	zip, err := gzip.NewWriterLevel(nil, 3)
	if err != nil {
		return err
	}
	w := &columnWriter{out: out, zip: zip, buffer: bufio.NewWriterSize(zip, 32<<10)}
	v := e.view
	say := v.Language.Say
	// The page has been written by now, so every rule that it links to has its id.
	for _, u := range e.rows {
		v.RuleID(u.Rule)
	}
	e.rules = newRuleTable(v)
	writeNumbers(w, "answers", e.rows, e.rules.answerID)
	w.column("names", func(b *bufio.Writer) { w.err = json.NewEncoder(b).Encode(e.names()) })
	writeTexts(w, "url", e.rows, func(u *check.URL) string { return u.Address })
	writeTexts(w, "title", e.rows, func(u *check.URL) string { return u.Title })
	writeTexts(w, "target", e.targets, func(path string) string { return path })
	writeTexts(w, "reason", e.rows, func(u *check.URL) string { return markTarget(targetPath(u), say(u.Reason())) })
	writeTexts(w, "details", e.rows, func(u *check.URL) string { return markTarget(targetPath(u), rowDetails(v.Language, u)) })
	writeTexts(w, "google", e.rows, func(u *check.URL) string { return say(words.GoogleBeside(u)) })
	writeNumbers(w, "verdict", e.rows, func(u *check.URL) uint32 { return uint32(u.Verdict) })
	writeNumbers(w, "status", e.rows, func(u *check.URL) uint32 { return uint32(u.Status) })
	writeNumbers(w, "inlinks", e.rows, func(u *check.URL) uint32 { return uint32(u.Inlinks) })
	writeNumbers(w, "crawls", e.rows, crawls)
	writeNumbers(w, "rule", e.rows, func(u *check.URL) uint32 { return uint32(v.ruleIDs[u.Rule]) })
	writeNumbers(w, "hides", e.rows, func(u *check.URL) uint32 { return uint32(slices.Index(e.hides, hiddenKind(u))) })
	writeNumbers(w, "flags", e.rows, flags)
	var row uint32
	writeNumbers(w, "findingRowGap", e.findings, func(f *check.Finding) uint32 {
		previous := row
		row = e.index[f.URL]
		return row - previous // a step back wraps round, as it does in the script
	})
	writeNumbers(w, "findingCause", e.findings, func(f *check.Finding) uint32 { return uint32(v.causeIDs[f.Cause]) })
	writeTexts(w, "findingAnchor", e.findings, e.findingAnchor)
	writeTexts(w, "evidence", e.findings,
		func(f *check.Finding) string { return markTarget(e.targets[e.index[f.URL]], say(f.Evidence)) })
	writeTexts(w, "sitemapRows", v.Sitemaps, func(m *check.Sitemap) string { return e.rowGaps(v.Listings(m)) })
	writeTexts(w, "stepRows", v.Steps, func(step *plan.Step) string { return e.rowGaps(step.Pages) })
	return w.err
}

// targetMark stands in a row's texts for the path that it redirects or points to.
// Most of the row's findings quote that path, and gzip cannot see from one to the next.
const targetMark = "\x01"

func targetPath(u *check.URL) string {
	if target := cmp.Or(u.Redirect, u.Canonical); target != nil && target != u {
		return strings.TrimPrefix(target.Address, page.Origin(target.Address))
	}
	return ""
}

func markTarget(path, text string) string {
	text = strings.ReplaceAll(text, targetMark, "\uFFFD")
	if len(path) > 1 && len(path) <= len(text) {
		return strings.ReplaceAll(text, path, targetMark)
	}
	return text
}

func flags(u *check.URL) (bits uint32) {
	if u.Listed() {
		bits |= isListed | inReport
	}
	if u.State != record.NotDue {
		bits |= inReport
	}
	if u.OnSite {
		bits |= onSite
	}
	if u.RulesKnown() {
		bits |= rulesKnown
	}
	return bits
}

// rowGaps gives the rows of some URLs as the gaps between their numbers.
func (e *explorer) rowGaps(urls []*check.URL) string {
	var rows []uint32
	for _, u := range urls {
		if row, ok := e.index[u]; ok {
			rows = append(rows, row)
		}
	}
	slices.Sort(rows)
	var gaps []byte
	var previous uint32
	for _, row := range rows {
		gaps = append(strconv.AppendUint(gaps, uint64(row-previous), 10), ',')
		previous = row
	}
	return string(gaps)
}

// rowDetails gives what an opened row shows, as names and values between tabs.
func rowDetails(language *message.Language, u *check.URL) string {
	var b strings.Builder
	b.Grow(256)
	for _, f := range words.Signals(u) {
		if f.Name == words.RobotsLabel {
			continue // the script gives the rule for the crawler in view
		}
		for _, part := range [...]message.Message{f.Name, f.Value} {
			b.WriteString(strings.ReplaceAll(language.Say(part), "\t", " "))
			b.WriteByte('\t')
		}
	}
	return b.String()
}
