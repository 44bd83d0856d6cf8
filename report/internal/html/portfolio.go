package html

import (
	"html/template"
	"io"

	"seoaudit/report/internal/model"
	"seoaudit/templates"
)

// WritePortfolio writes portfolio.html.
func WritePortfolio(w io.Writer, p model.Portfolio) error {
	f := newFrame(p.Brand, "")
	f.Style += template.CSS(templates.PortfolioStyle)
	return pagesIn(p.Language).ExecuteTemplate(w, "portfolio.html", struct {
		model.Portfolio
		Frame frame
	}{p, f})
}
