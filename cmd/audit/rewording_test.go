package main

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"seoaudit/internal/sitetest"
	"seoaudit/internal/store"
	"seoaudit/message"
)

// rewordedSite has a root, a failure and a sitemap problem of several kinds each. The arguments add an entry and a rule.
const rewordedSite = `
pages /shop/a /new/a /late
-- /robots.txt --
User-agent: *
Disallow: /shop/
Disalow: /tmp/
%[2]s
User-agent: PerplexityBot
Disallow: /
Sitemap: {site}/sitemap.xml
-- /sitemap.xml --
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>{site}/shop/a</loc><lastmod>yesterday</lastmod></url>
<url><loc>{site}/moved</loc><lastmod>%[1]s</lastmod></url>
<url><loc>{site}/%[1]s</loc></url>
<url><loc>/new/a</loc></url>
<url><loc>{site}/hidden/a</loc></url>
<url><loc>{site}/garbled</loc></url>
<url><loc>{site}/challenged</loc></url>
</urlset>
-- /moved 302 --
> Location: /late
-- /hidden/a page --
<meta name="robots" content="noindex">
-- /garbled --
> Content-Encoding: gzip
not gzip at all
-- /challenged 403 --
> Cf-Mitigated: challenge
`

// A command runs the audit, and returns what it printed.
type command func(args ...string) []byte

func TestRewordingChangesOnlyTheProse(t *testing.T) {
	t.Parallel()
	original := func(args ...string) []byte {
		var out bytes.Buffer
		run(t.Context(), args, console{in: strings.NewReader(""), out: &out, err: io.Discard, getenv: func(string) string { return "" }})
		return out.Bytes()
	}
	reworded := func(args ...string) []byte {
		child := exec.CommandContext(t.Context(), os.Args[0], args...)
		child.Env = append(os.Environ(), asReworded+"=1")
		out, _ := child.Output() // a run that failed leaves no report, which is checked
		return out
	}

	site := sitetest.Serve(t, sitetest.Parse(t, fmt.Sprintf(rewordedSite, "gone", "")))
	before, rewordedBefore := auditWith(t, original, site.Origin), auditWith(t, reworded, site.Origin)
	site.Become(t, sitetest.Parse(t, fmt.Sprintf(rewordedSite, "lost", "Disallow: /new/")))
	flags := []string{site.Origin, "--max-urls", "6", "--fetch-blocked", "none"}
	after, rewordedAfter := auditWith(t, original, flags...), auditWith(t, reworded, flags...)

	for _, runs := range [][2]string{{before, rewordedBefore}, {after, rewordedAfter}} {
		want, got := readCodes(t, runs[0]), readCodes(t, runs[1])
		if !reflect.DeepEqual(got, want) {
			t.Errorf("the report's codes changed:\ngot  %v\nwant %v", got, want)
		}
		checkProseChanged(t, runs[0], runs[1])
		if want, got := storedRows(t, runs[0]), storedRows(t, runs[1]); got != want {
			t.Errorf("the stored rows changed:\ngot  %s\nwant %s", got, want)
		}
	}

	want := compareWith(t, original, before, after)
	if len(want.New) == 0 || len(want.Fixed) == 0 || len(want.Open) == 0 || len(want.Differences) == 0 {
		t.Fatalf("the comparison shows too little: %v", want)
	}
	for _, earlier := range []string{before, rewordedBefore} {
		if got := compareWith(t, reworded, earlier, rewordedAfter); !reflect.DeepEqual(got, want) {
			t.Errorf("the comparison changed:\ngot  %v\nwant %v", got, want)
		}
	}
}

// auditWith returns the folder of a new run. One request at a time keeps the rows in one order.
func auditWith(t *testing.T, audit command, args ...string) string {
	t.Helper()
	out := t.TempDir()
	printed := audit(slices.Concat(args, []string{"--out", out, "--concurrency", "1"})...)
	reports, _ := filepath.Glob(filepath.Join(out, "*", "*", "report.json"))
	if len(reports) != 1 {
		t.Fatalf("got the reports %q:\n%s", reports, printed)
	}
	return filepath.Dir(reports[0])
}

type codedFinding struct {
	CauseID  string          `json:"cause_id"`
	URL      string          `json:"url"`
	Evidence message.Message `json:"evidence_message"`
}

type codedComparison struct {
	New, Fixed, Open []codedFinding
	NotRechecked     []codedFinding    `json:"not_rechecked"`
	Differences      []message.Message `json:"difference_messages"`
}

type codedReport struct {
	Complete bool
	Findings []codedFinding
	Causes   []struct {
		ID    string
		Label message.Message `json:"label_message"`
		Fix   message.Message `json:"fix_message"`
	}
	Coverage []struct {
		Kind   string
		Text   message.Message `json:"text_message"`
		Advice message.Message `json:"advice_message"`
	}
	Checks, URLs []struct {
		Reason message.Message `json:"reason_message"`
	}
}

func compareWith(t *testing.T, audit command, earlier, later string) (c codedComparison) {
	t.Helper()
	if err := json.Unmarshal(audit("diff", earlier, later, "--json"), &c); err != nil {
		t.Fatal(err)
	}
	return c
}

func readReportAs[T any](t *testing.T, dir string) (report T) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, "report.json"))
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &report); err != nil {
		t.Fatal(err)
	}
	return report
}

func readCodes(t *testing.T, dir string) codedReport {
	t.Helper()
	r := readReportAs[codedReport](t, dir)
	if len(r.Causes) < 5 || len(r.Coverage) == 0 || r.Findings[0].Evidence.IsZero() || r.Coverage[0].Text.IsZero() {
		t.Fatalf("the report shows too little: %v", r)
	}
	return r
}

func checkProseChanged(t *testing.T, original, reworded string) {
	t.Helper()
	type prose struct {
		Causes   []struct{ Title, Fix string }
		Coverage []struct{ Text string }
	}
	was, now := readReportAs[prose](t, original), readReportAs[prose](t, reworded)
	for i := range min(len(was.Causes), len(now.Causes)) {
		if was.Causes[i].Title == now.Causes[i].Title || was.Causes[i].Fix == now.Causes[i].Fix {
			t.Errorf("this was not reworded: %v", now.Causes[i])
		}
	}
	for i := range min(len(was.Coverage), len(now.Coverage)) {
		if was.Coverage[i] == now.Coverage[i] {
			t.Errorf("this was not reworded: %v", now.Coverage[i])
		}
	}
}

// varying matches what differs between any two runs: times, the build's version and the addresses that are made up.
var varying = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-][\d:]+)|"version":"[^"]*"|"fresh_home":"[^"]*"|"made_up":\{"url":"[^"]*"`)

// storedRows returns every value in a run's file, a line for each, but for the times of the pages.
func storedRows(t *testing.T, dir string) string {
	t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(dir, store.FileName))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	// A row of URLs holds those that were met between two saves, so only their order is the same in every run.
	values := queryTexts(t, db, "SELECT lines FROM urls ORDER BY first_id")
	for _, table := range queryTexts(t, db, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'urls' ORDER BY name") {
		for _, column := range queryTexts(t, db, "SELECT name FROM pragma_table_info(?) WHERE name <> 'time'", table) {
			values = append(values, queryTexts(t, db, fmt.Sprintf("SELECT CAST(%q AS TEXT) FROM %q ORDER BY 1", column, table))...)
		}
	}
	return varying.ReplaceAllString(strings.Join(values, "\n"), "")
}

func queryTexts(t *testing.T, db *sql.DB, query string, args ...any) (texts []string) {
	t.Helper()
	rows, err := db.QueryContext(t.Context(), query, args...)
	if err != nil {
		t.Fatal(err)
	}
	defer rows.Close()
	for rows.Next() {
		var text sql.NullString
		if err := rows.Scan(&text); err != nil {
			t.Fatal(err)
		}
		texts = append(texts, text.String)
	}
	if err := rows.Err(); err != nil {
		t.Fatal(err)
	}
	return texts
}
