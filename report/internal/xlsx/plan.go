package xlsx

import (
	"fmt"
	"maps"
	input "seoaudit/internal/input/table"
	"seoaudit/report/internal/words"
	"slices"
	"strings"

	"seoaudit/message"

	"github.com/xuri/excelize/v2"

	"seoaudit/check"
	"seoaudit/internal/history"
	"seoaudit/report/internal/model"
)

var (
	planAbout     = message.Fixed("sheet.plan.about", "What to decide or change, in order, with room for a status and notes")
	acceptedAbout = message.Fixed("sheet.accepted.about", "Causes that are accepted as they are, and so left out of the plan")
	earlierAbout  = message.Fixed("sheet.earlier-notes.about", "Notes on causes that this audit did not find")
)

// planWidths are fixed, as these columns wrap or are yet to be typed in. Those up to Notes are printed, and must fit across a page.
var planWidths = map[message.Message]float64{
	history.ColumnStep: 9, history.ColumnSeverity: 13, history.ColumnProblem: 29, history.ColumnURLs: 11, history.ColumnCount: 13,
	history.ColumnBlame: 17, words.ColumnJudgedBy: 18, history.ColumnFix: 50, history.ColumnWho: 13,
	history.ColumnStatus: 14, history.ColumnNotes: 25,
	history.ColumnCause: 50, input.ColumnClicks: 12, history.ColumnWhy: 55, history.ColumnConfirm: 45, history.ColumnID: 40,
}

// addPlan adds the sheets that are typed in. The plan is there even when it is empty.
func (b *workbook) addPlan(sheetRows int) {
	// A cause without a step has a row only to keep its note in sight, or to be accepted where it could fail a gate.
	noted := slices.DeleteFunc(slices.Clone(b.Aside), func(c *check.Cause) bool {
		return c.Check.Severity < check.Warning && b.Notes[c.ID].Status == "" && b.Notes[c.ID].Text == ""
	})
	plan := stepTable(b.Report, history.SheetPlan, planAbout, slices.Concat(stepRows(b.Steps), causeRows(b.Report, noted)))
	sheets := b.splitTable(plan, sheetRows)
	if len(sheets) == 0 {
		sheets = []*tableSheet{b.newTableSheet(plan)}
		sheets[0].emptyMessage = b.noPlan()
	}
	accepted := stepTable(b.Report, history.SheetAccepted, acceptedAbout, causeRows(b.Report, b.Accepted))
	earlier := b.markDraft(earlierTable(b.Report))
	sheets = append(sheets, b.splitTable(improvementsTable(b.Report), sheetRows)...)
	for _, s := range slices.Concat(sheets, b.splitTable(accepted, sheetRows), b.splitTable(earlier, sheetRows)) {
		b.addPlanSheet(s)
	}
}

func (b *workbook) noPlan() excelize.Cell {
	empty := b.EmptyPlan()
	colour := choose(empty.GoodNews, goodColour, softColour)
	return excelize.Cell{Value: b.say(empty.Why), StyleID: b.style(cellStyle{size: 12, bold: true, colour: colour, indent: 1})}
}

func earlierTable(r *model.Report) table {
	gone := maps.Clone(r.Notes)
	for _, c := range r.Causes {
		delete(gone, c.ID)
	}
	type f = field[string]
	return newTable(history.SheetEarlier, earlierAbout, slices.Values(slices.Sorted(maps.Keys(gone))),
		f{history.ColumnProblem, prose, func(id string) cell { return text(gone[id].Problem) }},
		f{history.ColumnCause, prose, func(id string) cell { return text(gone[id].Label) }},
		f{history.ColumnStatus, prose, func(id string) cell { return say(gone[id].StatusName()) }},
		f{history.ColumnNotes, prose, func(id string) cell { return text(gone[id].Text) }},
		f{history.ColumnID, plain, text})
}

func (b *workbook) addPlanSheet(s *tableSheet) {
	var statuses, lastPrinted string
	for i, c := range s.columns {
		l := &s.layout[i]
		// A translated heading may need more room.
		l.width = max(planWidths[c.name], textWidth(s.headings[i])*boldWidth+2*cellPadding)
		switch c.name {
		case history.ColumnStep:
			l.base.bold, l.base.colour = true, b.Brand.Ink()
		case history.ColumnProblem:
			l.base.bold, s.frozen = true, i+1
		case history.ColumnStatus:
			statuses = fmt.Sprintf("%s2:%[1]s%d", l.letters, s.length+1)
			l.base.fill, l.base.format = washColour, "@"
		case history.ColumnNotes:
			// As text, a note that starts with a dash or looks like a date stays as it was typed.
			l.base.fill, l.base.format = washColour, "@"
			lastPrinted = l.letters
		case history.ColumnID:
			l.base.size, l.base.colour, l.clipped = 8, softColour, true
		}
	}
	b.addSheet(s)
	b.keep(b.file.SetSheetProps(s.tab, &excelize.SheetPropsOptions{TabColorRGB: new("FF" + b.Brand.Accent()[1:])}))
	b.defineName(s.tab, "_xlnm.Print_Area", fmt.Sprintf("$A$1:$%s$%d", lastPrinted, max(s.length, 1)+1))
	if s.length > 0 {
		b.addStatusList(s.tab, statuses)
	}
}

func (b *workbook) addStatusList(sheet, cells string) {
	list := excelize.NewDataValidation(true)
	list.Sqref = cells
	b.keep(list.SetDropList(b.Language.SayEach(history.StatusNames())))
	b.keep(b.file.AddDataValidation(sheet, list))
	var rules []excelize.ConditionalFormatOptions
	for _, s := range []struct{ status, colour string }{
		{"In progress", severityColours[check.Warning]}, {history.Done, goodColour}, {history.Accepted, softColour},
	} {
		font := excelize.Font{Bold: true, Color: s.colour}
		style, err := b.file.NewConditionalStyle(&excelize.Style{Font: &font, Fill: solidFill(tint(s.colour, 0.14))})
		b.keep(err)
		quoted := `"` + strings.ReplaceAll(b.say(history.StatusName(s.status)), `"`, `""`) + `"`
		rules = append(rules, excelize.ConditionalFormatOptions{Type: "cell", Criteria: "==", Value: quoted, Format: &style})
	}
	b.keep(b.file.SetConditionalFormat(sheet, cells, rules))
}
