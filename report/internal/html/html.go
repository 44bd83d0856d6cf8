// Package html writes the HTML reports, from the sources in package templates.
package html

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"net/url"
	"strings"

	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/report/internal/logo"
	"seoaudit/report/internal/model"
	"seoaudit/report/internal/words"
	"seoaudit/templates"
)

// layoutFuncs are the templates' functions that are the same in every language.
var layoutFuncs = template.FuncMap{
	"width":       func(n, total int) string { return fmt.Sprintf("%.2f%%", 100*float64(n)/float64(max(1, total))) },
	"verdicts":    func() []check.Verdict { return words.VerdictOrder },
	"severities":  func() []check.Severity { return words.SeverityOrder },
	"add":         func(a, b int) int { return a + b },
	"stagingMark": func() message.Message { return words.StagingMark },
	"draftMark":   func() message.Message { return words.DraftMark },
	"join":        strings.Join,
	"rows":        rowsLink,
	"excerpt":     words.Excerpt,
}

// A countLink is a count that opens the explorer on what it counts.
type countLink struct {
	N      int
	Filter string
}

// rowsLink takes the filter as name and value in turn. A template may give a value as text, a number or a verdict.
func rowsLink(n int, filter ...any) countLink {
	query := url.Values{}
	for i := 0; i+1 < len(filter); i += 2 {
		query.Set(fmt.Sprint(filter[i]), fmt.Sprint(filter[i+1]))
	}
	return countLink{n, query.Encode()}
}

// A frame is what every HTML document shares: the brand, the styles, and the policy that keeps it off the network.
type frame struct {
	Brand  model.Brand
	Logo   template.URL
	Tone   logo.Tone
	Style  template.CSS
	Script template.JS
	Policy string
}

func newFrame(b model.Brand, script string) frame {
	colours := fmt.Sprintf(":root{--accent:%s;--brand:%s}\n", b.Accent(), b.Ink())
	f := frame{Brand: b, Script: template.JS(script),
		Style: template.CSS(colours + templates.Style + templates.MapStyle +
			templates.LogsStyle + templates.PlanStyle + templates.HistoryStyle + templates.ExplorerStyle),
		Policy: "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"}
	if script != "" {
		hash := sha256.Sum256([]byte(script))
		f.Policy += "; script-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
	}
	if len(b.Logo) > 0 {
		subtype := url.PathEscape(strings.Replace(b.LogoFormat, "svg", "svg+xml", 1))
		f.Logo = template.URL("data:image/" + subtype + ";base64," + base64.StdEncoding.EncodeToString(b.Logo))
		picture, _ := logo.Inspect(b.Logo) // a logo that a run has stored is shown as it is
		f.Tone = picture.Tone
	}
	return f
}

// Limits bounds what the page's explorer holds.
type Limits struct{ Rows, Findings int }

// Mailable keeps the page small enough to mail and quick to open.
var Mailable = Limits{Rows: 150_000, Findings: 600_000}

// Write writes report.html: one file that makes no request.
func Write(w io.Writer, r *model.Report, limits Limits) error {
	pages := pagesIn(r.Language)
	v := newView(r, templates.Explorer)
	v.Explorer = newExplorer(v, limits)
	if err := pages.ExecuteTemplate(w, "report.html", v); err != nil {
		return err
	}
	if err := v.Explorer.writeColumns(w); err != nil {
		return err
	}
	return pages.ExecuteTemplate(w, "end", v)
}

// WriteForPrint writes the report without its explorer.
func WriteForPrint(w io.Writer, r *model.Report) error {
	pages := pagesIn(r.Language)
	v := newView(r, "")
	if err := pages.ExecuteTemplate(w, "report.html", v); err != nil {
		return err
	}
	return pages.ExecuteTemplate(w, "end", v)
}
