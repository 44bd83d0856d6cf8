// Package xlsx writes the Excel workbooks. The tables files say what each sheet holds, and the others how it looks.
package xlsx

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"seoaudit/internal/history"
	input "seoaudit/internal/input/table"
	"slices"
	"strings"
	"time"

	"seoaudit/message"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"
	"github.com/xuri/excelize/v2"

	"seoaudit/report/internal/model"
	"seoaudit/report/internal/words"
)

// issueProperty is the custom document property that holds Options.Issue.
const issueProperty = "seoaudit-issue"

var documentTitle = message.Define("sheet.document-title", "%[1]s: Indexability report")

// A workbook is an Excel file in the making.
type workbook struct {
	*model.Report
	file   *excelize.File
	styles map[cellStyle]int
	sheets []*tableSheet
	// tabs holds the sheets' names, in lower case.
	tabs map[string]bool
	// err is the first error, after which nothing that is built matters.
	err error
}

func newWorkbook(r *model.Report, scratch string) *workbook {
	file := excelize.NewFile(excelize.Options{TmpDir: scratch})
	b := &workbook{Report: r, file: file, styles: map[cellStyle]int{}, tabs: map[string]bool{}}
	b.setBaseFont()
	return b
}

func (b *workbook) say(m message.Message) string { return b.Language.Say(m) }

// newTab returns a name for a sheet that no other has.
func (b *workbook) newTab(name message.Message) string {
	stem := input.SheetName(b.say(name))
	tab := stem
	for number := 2; b.tabs[strings.ToLower(tab)]; number++ {
		suffix := fmt.Sprintf(" (%d)", number)
		tab = cutText(stem, excelize.MaxSheetNameLength-len(suffix), "") + suffix
	}
	b.tabs[strings.ToLower(tab)] = true
	return tab
}

// openOn gives the file's first sheet its name.
func (b *workbook) openOn(tab string) { b.keep(b.file.SetSheetName("Sheet1", tab)) }

// Write writes report.xlsx. Large sheets wait in the folder scratch, or the system's if that is "".
func Write(ctx context.Context, w io.Writer, r *model.Report, scratch string) error {
	details := detailTables(r)
	for i := range details {
		details[i].rows = untilDone(ctx, details[i].rows)
	}
	err := newWorkbook(r, scratch).fill(details, mostSheetRows).write(w)
	return cmp.Or(ctx.Err(), err)
}

// untilDone ends a table's rows with ctx. A workbook reads them all before it writes a byte, so a failing writer would stop it too late.
func untilDone(ctx context.Context, rows iter.Seq[[]cell]) iter.Seq[[]cell] {
	return func(yield func([]cell) bool) {
		for row := range rows {
			if ctx.Err() != nil || !yield(row) {
				return
			}
		}
	}
}

// fill puts at most sheetRows rows under each header.
func (b *workbook) fill(details []table, sheetRows int) *workbook {
	summaryTab, methodTab := b.newTab(words.SheetSummary), b.newTab(words.SheetMethod)
	b.openOn(summaryTab)
	b.addPlan(sheetRows)
	for _, t := range details {
		for _, s := range b.splitTable(b.markDraft(t), sheetRows) {
			b.addSheet(s)
		}
	}
	b.addMethod(methodTab)
	b.addSummary(summaryTab, methodTab)
	b.setProperties(dotted(b.draftMark(), b.say(documentTitle.WithText(b.Summary.Name))), b.Run.Finished)
	return b
}

// draftMark is "" unless the report was judged by a draft. A portfolio has no robots.txt.
func (b *workbook) draftMark() string {
	return choose(b.HomeRobots != nil && b.HomeRobots.Draft, b.say(words.DraftMark), "")
}

// keep remembers the first error.
func (b *workbook) keep(err error) { b.err = cmp.Or(b.err, err) }

func (b *workbook) setProperties(title string, date time.Time) {
	author, made := cmp.Or(b.Brand.Author, b.Brand.Agency), date.UTC().Format(time.RFC3339)
	// SetDocProps keeps the library's own name where there is no author.
	b.file.Pkg.Delete("docProps/core.xml")
	b.keep(b.file.SetDocProps(&excelize.DocProperties{Title: title, Language: b.Language.Tag(),
		Creator: author, LastModifiedBy: author, Created: made, Modified: made}))
	b.keep(b.file.SetAppProps(&excelize.AppProperties{Company: b.Brand.Agency}))
	if b.Issue != "" {
		b.keep(b.file.SetCustomProps(excelize.CustomProperty{Name: issueProperty, Value: b.Issue}))
	}
	for _, property := range history.WordProperties(b.Language) {
		b.keep(b.file.SetCustomProps(property))
	}
	// With this on, Excel warns at each save and drops the author.
	b.keep(b.file.SetWorkbookProps(&excelize.WorkbookPropsOptions{FilterPrivacy: new(false)}))
	window := &b.file.WorkBook.BookViews.WorkBookView[0]
	window.WindowWidth, window.WindowHeight, window.TabRatio = 28000, 16000, 850
}

// setUpPage hides a sheet's grid and fits it to the width of the paper. A table lies across it, under its name.
func (b *workbook) setUpPage(sheet string, isTable bool) {
	const a4 = 9
	orientation := choose(isTable, "landscape", "portrait")
	b.keep(b.file.SetSheetView(sheet, 0, &excelize.ViewOptions{ShowGridLines: new(false)}))
	b.keep(b.file.SetSheetProps(sheet, &excelize.SheetPropsOptions{
		FitToPage: new(true), DefaultRowHeight: new(rowHeight(1, bodySize)), CustomHeight: new(true),
	}))
	b.keep(b.file.SetPageLayout(sheet, &excelize.PageLayoutOptions{
		Size: new(a4), Orientation: &orientation, FitToWidth: new(1), FitToHeight: new(0),
	}))
	b.keep(b.file.SetPageMargins(sheet, &excelize.PageLayoutMarginsOptions{
		Left: new(0.45), Right: new(0.45), Top: new(0.7), Bottom: new(0.7), Header: new(0.35), Footer: new(0.35)}))
	// In a footer & starts a code, and there is room for 255 characters.
	literal := func(s string) string {
		return strings.ReplaceAll(cutText(strings.Join(strings.Fields(s), " "), 45, "…"), "&", "&&")
	}
	const small = `&8&K555F68&"` + fontName + `,Regular"`
	b.keep(b.file.SetHeaderFooter(sheet, &excelize.HeaderFooterOptions{
		OddHeader: choose(isTable, `&L&14&K`+strings.ToUpper(b.Brand.Ink()[1:])+`&"`+fontName+`,Bold"&A`, "") +
			choose(b.draftMark() != "", "&R"+literal(b.draftMark()), ""),
		OddFooter: "&L" + small + dotted(literal(b.Brand.Agency), literal(b.Summary.Name)) + "&R" + small + "&P / &N"}))
}

func (b *workbook) defineName(sheet, name, cells string) {
	b.keep(b.file.SetDefinedName(&excelize.DefinedName{Name: name, Scope: sheet, RefersTo: onSheet(sheet, cells)}))
}

// write streams the tables, and zips the workbook straight into w rather than into excelize's buffer.
func (b *workbook) write(w io.Writer) error {
	for _, s := range b.sheets {
		b.keep(b.stream(s))
	}
	deflate, err := flate.NewWriter(nil, 2)
	b.keep(err)
	if b.err == nil {
		b.file.SetZipWriter(func(io.Writer) excelize.ZipWriter {
			out := zip.NewWriter(w)
			out.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
				deflate.Reset(w)
				return deflate, nil
			})
			return out
		})
		b.keep(b.file.Write(io.Discard))
	}
	return cmp.Or(b.err, b.file.Close())
}

func onSheet(sheet, cells string) string {
	return "'" + strings.ReplaceAll(sheet, "'", "''") + "'!" + cells
}

// columnLetters names a column, counting from 0.
func columnLetters(i int) string {
	letters, _ := excelize.ColumnNumberToName(i + 1) // no table comes near 16,384 columns
	return letters
}

// dotted joins the parts that are not empty.
func dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "  ·  ")
}

// choose returns one of two texts.
func choose(condition bool, then, otherwise string) string {
	if condition {
		return then
	}
	return otherwise
}
