package xlsx

import (
	"fmt"
	"strings"

	"seoaudit/message"

	"github.com/xuri/excelize/v2"

	"seoaudit/check"
	"seoaudit/report/internal/logo"
	"seoaudit/report/internal/words"
)

var (
	preparedBy   = message.Define("sheet.summary.prepared-by", "Prepared by %[1]s")
	checksNotRun = message.DefinePlural("sheet.summary.checks-not-run",
		"%[1]d more could not be run; Method says why.", "%[1]d more could not be run; Method says why.")
	contentsHeading = message.Fixed("sheet.summary.contents", "In this workbook")
	rowsUnit        = message.DefinePlural("sheet.summary.rows-unit", "row", "rows")
	fullStop        = message.Define("sheet.with-full-stop", "%[1]s.")

	severityTotals = [...]message.Message{check.Error: words.ColumnErrors, check.Warning: words.ColumnWarnings,
		check.Notice: message.Fixed("sheet.summary.notices", "Notices")}
)

// The Summary's columns, after the margin, are a colour key, a label, a count, a share and a remark.
const (
	labelColumn = 2
	countColumn = 3
)

func (b *workbook) addSummary(tab, methodTab string) {
	p := b.newPage(tab, 3, 24, 11, 9, 76)
	p.masthead()
	p.callouts()
	if b.Blank() {
		p.space(12)
		p.paragraph(words.NothingLearnt, cellStyle{size: 11})
	}
	if b.Funnel.Tally.Total() > 0 {
		p.funnel()
	}
	if line := b.Summary.GivenLine(); !line.IsZero() {
		p.paragraph(line, cellStyle{colour: softColour})
	}
	if line := b.Summary.RedirectMap; !line.IsZero() {
		p.heading(words.SheetRedirectMap)
		p.paragraph(line, cellStyle{size: 11})
	}
	if !b.Blank() {
		p.findingCounts()
	}
	p.contents(methodTab)
	b.keep(b.file.SetPageLayout(tab, &excelize.PageLayoutOptions{FitToHeight: new(1)}))
}

func (p *sheetPage) masthead() {
	p.coverSpace()
	stagingMark := choose(p.Run.Settings.Staging != "", p.say(words.StagingMark), "")
	title := strings.ToUpper(dotted(p.say(words.ReportTitle), stagingMark, p.draftMark()))
	kicker := span{0, text(title), cellStyle{size: 9, bold: true, colour: softColour, right: true}}
	switch picture, extension := p.logo(); {
	case len(picture) > 0:
		p.cover(span{columns: 4, style: groundFor(picture)}, kicker)
		p.setHeight(logoHeight*0.75 + 6)
		p.addLogo(picture, extension)
	case p.Brand.Agency != "":
		p.cover(span{4, text(p.Brand.Agency), cellStyle{size: 11, bold: true}}, kicker)
	default:
		kicker.style.right = false
		p.cover(kicker)
	}
	p.coverSpace()
	p.cover(span{0, text(p.Summary.Name), cellStyle{size: 13, bold: true}})
	p.cover(span{0, say(p.Summary.Opening.Lead), cellStyle{size: 22, bold: true, colour: p.Brand.Ink()}})
	for _, point := range p.Summary.Opening.Points {
		p.cover(span{0, say(point), cellStyle{size: 11}})
	}
	by := strings.Trim(p.Brand.Author+", "+p.Brand.Agency, ", ")
	byline := dotted(p.Summary.Address, p.say(message.Day(p.Run.Started)), choose(by != "", p.say(preparedBy.WithText(by)), ""))
	p.cover(span{0, text(byline), cellStyle{colour: softColour}})
	p.coverSpace()
}

// groundFor keeps a white logo visible.
func groundFor(picture []byte) cellStyle {
	if seen, err := logo.Inspect(picture); err == nil && seen.Tone == logo.White {
		return cellStyle{fill: "#1b2228"}
	}
	return cellStyle{}
}

func (p *sheetPage) callouts() {
	for _, c := range p.Callouts {
		colour := choose(c.Caution, verdictColours[check.Noindex], severityColours[check.Notice])
		p.space(12)
		style := cellStyle{fill: tint(colour, 0.08), bar: colour, indent: 1, bold: true}
		p.paragraph(c.Title, style)
		style.bold, style.top = false, true
		for _, line := range c.Lines {
			p.paragraph(line, style)
		}
	}
	if p.Brand.Note != "" {
		p.space(12)
		// A row for each paragraph, as a row cannot grow past 409 points.
		for line := range strings.Lines(p.Brand.Note) {
			line = strings.TrimSpace(line)
			if line != "" {
				p.paragraph(message.Literal(line), cellStyle{size: 11})
			}
		}
	}
}

// figure adds a labelled count. A colour gives it a key, and a total its share.
func (p *sheetPage) figure(colour string, label span, n cell, total int, remark message.Message) {
	base := cellStyle{rule: ruleColour, fill: label.style.fill}
	key, counted, part, said := base, base, base, base
	key.colour, label.style.rule = colour, ruleColour
	counted.right, counted.format, counted.bold = true, countFormat, true
	part.right, part.format, part.colour = true, shareFormat, softColour
	said.colour, said.indent, said.size = softColour, 2, 9
	p.line(span{1, text(choose(colour != "", "■", "")), key}, label, span{1, n, counted},
		span{1, cell{number: n.number / float64(max(total, 1)), isNumber: total > 0}, part}, span{0, say(remark), said})
}

func (p *sheetPage) funnel() {
	f, total := p.Funnel, p.Funnel.Tally.Total()
	heading, allURLs := words.FromFound, words.FoundSum
	if f.Listed {
		heading, allURLs = words.FromListed, words.ListedSum
	}
	p.heading(heading)
	p.space(chartHeight * 0.75)
	chartCell := p.at(0)
	var series []excelize.ChartSeries
	verdicts := func(known bool) {
		for _, v := range words.VerdictOrder {
			// "Indexable 0" is known only if every URL was checked.
			isShown := f.Tally[v] > 0 || v == check.Indexable && f.Unknown() == 0
			if v.Known() != known || !isShown {
				continue
			}
			p.figure(verdictColours[v], span{1, say(p.Summary.Label(v)), cellStyle{}}, num(f.Tally[v]), total, words.VerdictMeaning(v))
			series = append(series, excelize.ChartSeries{
				Name: p.reference(labelColumn), Values: p.reference(countColumn), Fill: solidFill(verdictColours[v]),
			})
		}
	}
	sum := func(label message.Message, n int) {
		p.figure("", span{1, say(label), cellStyle{bold: true, fill: washColour}}, num(n), total, message.Message{})
	}
	verdicts(true)
	if f.Unknown() > 0 {
		sum(words.CheckedSum, f.Checked())
		verdicts(false)
	}
	sum(allURLs, total)
	for i := range series {
		series[i].Categories = p.reference(labelColumn)
	}
	p.addVerdictBar(chartCell, series)
}

// reference names a cell of the last row for a chart.
func (p *sheetPage) reference(column int) string {
	return onSheet(p.name, fmt.Sprintf("$%s$%d", columnLetters(column), p.row))
}

func (p *sheetPage) findingCounts() {
	p.heading(words.SheetFindings)
	for _, s := range words.SeverityOrder {
		label := span{1, say(severityTotals[s]), cellStyle{}}
		p.figure(severityColours[s], label, num(p.Summary.Findings[s]), 0, words.SeverityMeaning(s))
	}
	if n := p.Summary.Advisory; n > 0 {
		p.figure(softColour, span{1, say(words.OnPageHeading.With()), cellStyle{}}, num(n), 0, p.Summary.SuggestionsLine())
	}
	remark := words.EveryCheckRun
	if n := len(p.Checks(check.NotRun)); n > 0 {
		remark = checksNotRun.With(message.Number(n))
	}
	p.figure(goodColour, span{1, say(words.ChecksPassed), cellStyle{}}, num(len(p.Checks(check.Passed))), 0, remark)
}

func (p *sheetPage) contents(methodTab string) {
	p.heading(contentsHeading)
	entry := func(sheet string, rows cell, about message.Message) {
		var unit message.Message
		if rows.isNumber {
			unit = rowsUnit.With(message.Number(rows.number))
		}
		p.line(span{2, text(sheet), cellStyle{rule: ruleColour, colour: p.Brand.Ink(), underline: true}},
			span{1, rows, cellStyle{rule: ruleColour, right: true, bold: true, format: countFormat}},
			span{1, say(unit), cellStyle{rule: ruleColour, colour: softColour, size: 9, indent: 1}},
			span{0, say(fullStop.With(about)), cellStyle{rule: ruleColour, colour: softColour, size: 9, indent: 2}})
		p.keep(p.file.SetCellHyperLink(p.name, p.at(1), onSheet(sheet, "A1"), "Location"))
	}
	for _, s := range p.sheets {
		entry(s.tab, num(s.length), s.about)
	}
	entry(methodTab, cell{}, methodAbout)
}
