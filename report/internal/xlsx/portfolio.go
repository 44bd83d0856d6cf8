package xlsx

import (
	"io"
	"seoaudit/internal/history"
	"seoaudit/report/internal/words"
	"slices"

	"seoaudit/message"

	"seoaudit/report/internal/model"
)

// WritePortfolio writes portfolio.xlsx.
func WritePortfolio(w io.Writer, p model.Portfolio) error {
	t := portfolioTable(p)
	b := newWorkbook(&model.Report{Options: model.Options{Brand: p.Brand, Language: p.Language}}, "")
	for i, s := range b.splitTable(t, mostSheetRows) {
		if i == 0 {
			b.openOn(s.tab)
		}
		b.addSheet(s)
	}
	b.setProperties(b.say(t.name), p.Date)
	return b.write(w)
}

func portfolioTable(p model.Portfolio) table {
	type f = field[model.Client]
	audited := func(name message.Message, n func(model.Client) int) f {
		return f{name, count, func(c model.Client) cell { return numIf(!c.Failed(), n(c)) }}
	}
	compared := func(name message.Message, n func(model.Client) int) f {
		return f{name, count, func(c model.Client) cell {
			if c.Failed() || c.Summary.Changes == nil {
				return cell{}
			}
			return num(n(c))
		}}
	}
	return newTable(words.SheetPortfolio, p.Headline(), slices.Values(p.Clients),
		f{words.ColumnClient, plain, func(c model.Client) cell { return text(c.Name) }},
		f{words.ColumnWhereItStands, prose, func(c model.Client) cell { return say(c.Why()) }},
		f{words.ColumnAudit, plain, func(c model.Client) cell { return say(c.State()) }},
		audited(history.ColumnURLs, func(c model.Client) int { return c.Summary.Verdicts.Total() }),
		audited(words.ColumnIndexable, model.Client.Indexable),
		audited(words.ColumnNotIndexable, func(c model.Client) int { return model.Funnel{Tally: c.Summary.Verdicts}.Closed() }),
		audited(words.ColumnNotChecked, model.Client.Unchecked),
		audited(words.ColumnMoreLostOrFailing, func(c model.Client) int { return c.Summary.Standing.Unlisted }),
		compared(words.ColumnPagesLost, model.Client.Lost),
		audited(words.ColumnErrors, model.Client.Errors),
		compared(words.ColumnNewErrors, model.Client.NewErrors),
		compared(words.ColumnOlderErrors, model.Client.OlderErrors),
		audited(words.ColumnWarnings, model.Client.Warnings),
		audited(words.ColumnAccepted, func(c model.Client) int { return c.Summary.Accepted }),
		compared(words.ColumnFixed, func(c model.Client) int { return c.Summary.Changes.Fixed.Total() }),
		f{words.ColumnFirstStep, prose, func(c model.Client) cell { return say(c.Next()) }},
		f{words.ColumnSite, link, func(c model.Client) cell { return text(c.Site) }},
		f{words.ColumnAuditedUTC, date, func(c model.Client) cell {
			if c.Summary.Standing.Started.IsZero() {
				return cell{}
			}
			return when(c.Summary.Standing.Started)
		}},
		f{words.ColumnReport, plain, func(c model.Client) cell { return text(c.Report) }})
}
