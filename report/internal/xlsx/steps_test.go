package xlsx

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"seoaudit/check"
	"seoaudit/internal/disk"
	"seoaudit/internal/history"
	"seoaudit/internal/plan"
	"seoaudit/record"
	"seoaudit/report/internal/model"
	"seoaudit/report/internal/reporttest"
)

// A desk has one run, whose workbook is written with any steps, typed in and read again.
type desk struct {
	*testing.T
	judged *check.Site
	site   history.Site
}

func newDesk(t *testing.T, judged *check.Site) desk {
	dir := t.TempDir()
	return desk{t, judged, history.Site{Run: dir, Runs: []string{dir}, Notice: func(text string) { t.Log(text) }}}
}

func (d desk) path() string { return filepath.Join(d.site.Run, "report.xlsx") }

func (d desk) read() *history.Edition {
	return reporttest.Must(d.site.Prepare(d.Context(), d.judged, ""))(d)
}

func (d desk) issue(steps ...[]*check.Cause) *model.Report {
	edition := d.read()
	r := model.New(d.judged, model.Options{Notes: edition.Notes, Issue: edition.Issue})
	r.Steps, r.Aside = nil, nil
	for _, causes := range steps {
		r.Steps = append(r.Steps, &plan.Step{Causes: causes, Severity: check.Error})
	}
	reporttest.OK(d, disk.Write(d.path(), writer(r)))
	reporttest.OK(d, edition.Record(d.Context(), history.GateResult{}, reporttest.Must(history.Checksum(d.site.Run))(d)))
	return r
}

// fill types in cells of the plan, where Status is in G and Notes in H.
func (d desk) fill(cells map[string]string) {
	book := reporttest.Must(excelize.OpenFile(d.path()))(d)
	for cell, value := range cells {
		reporttest.OK(d, book.SetCellStr(history.PlanSheet, cell, value))
	}
	reporttest.OK(d, book.Save(), book.Close())
}

func (d desk) want(causes []*check.Cause, want ...string) {
	d.Helper()
	notes := d.read().Notes
	var got []string
	for _, c := range causes {
		got = append(got, notes[c.ID].Status+": "+notes[c.ID].Text)
	}
	if !slices.Equal(got, want) {
		d.Errorf("got %.200q, want %.200q", got, want)
	}
}

func TestNotesFollowCausesThatJoinAndPart(t *testing.T) {
	d := newDesk(t, reporttest.Shop(t, record.Settings{}).Site)
	causes := d.judged.Causes[:3]
	d.issue(causes[:2], causes[2:])
	d.fill(map[string]string{"G2": "Done", "H2": "one", "G3": "In progress", "H3": "two"})
	d.want(causes, "Done: one", "Done: one", "In progress: two")

	shown := d.issue(causes).Notes.Joined(causes)
	if shown.Status != "In progress" || !strings.HasPrefix(shown.Text, "one\ntwo\nDone: "+causes[0].Check.Title) {
		t.Errorf("the step shows %+v", shown)
	}
	d.fill(map[string]string{"Z1": "seen"})
	d.want(causes, "Done: one", "Done: one", "In progress: two")
	d.fill(map[string]string{"G2": history.Accepted})
	d.want(causes, "Accepted: one", "Accepted: one", "Accepted: two")
	d.fill(map[string]string{"G2": "In progress"})
	d.want(causes, "In progress: one", "In progress: one", "In progress: two")

	d.issue(causes[:1], causes[1:])
	d.fill(map[string]string{"H3": "three"})
	d.want(causes, "In progress: one", "In progress: three", "In progress: three")
}

func TestAStepIsDoneOnlyIfAllItsCausesAre(t *testing.T) {
	causes := reporttest.Shop(t, record.Settings{}).Causes[:2]
	for other, want := range map[string]string{"": "", "To do": "To do", history.Done: history.Done} {
		notes := history.Notes{causes[0].ID: {Status: history.Done}, causes[1].ID: {Status: other}}
		if got := notes.Joined(causes).Status; got != want {
			t.Errorf("Done and %q give %q", other, got)
		}
	}
}

func TestAStepTooLongForACellLosesNothing(t *testing.T) {
	d := newDesk(t, reporttest.Shop(t, record.Settings{}).Site)
	first := *d.judged.Causes[0]
	d.judged.Causes = nil
	for i := range 40 {
		c := first
		c.ID = fmt.Sprint(first.ID, strings.Repeat("😀", 900), i)
		d.judged.Causes = append(d.judged.Causes, &c)
	}
	causes := d.judged.Causes
	d.issue(causes[:20], causes[20:])
	d.fill(map[string]string{"H2": strings.Repeat("a", 20000), "H3": strings.Repeat("b", 20000)})
	before := d.issue(causes).Notes
	d.fill(map[string]string{"G2": "To do"})
	kept := func(was, now history.Note) bool { return now.Status == "To do" && now.Text == was.Text }
	if after := d.read().Notes; len(before) != len(causes) || !maps.EqualFunc(before, after, kept) {
		t.Errorf("%d notes became %d, or are not all as typed", len(before), len(after))
	}
}

func TestThePlanPrintsLargeEnoughToRead(t *testing.T) {
	book, _ := reporttest.OpenWorkbook(t, writer(model.New(reporttest.Shop(t, record.Settings{}).Site, model.Options{})))
	isArea := func(name excelize.DefinedName) bool {
		return name.Name == "_xlnm.Print_Area" && name.Scope == history.PlanSheet
	}
	names := book.GetDefinedName()
	last := strings.Split(names[slices.IndexFunc(names, isArea)].RefersTo, "$")[3]
	digits := 0.0
	for i := range reporttest.Must(excelize.ColumnNameToNumber(last))(t) {
		digits += reporttest.Must(book.GetColWidth(history.PlanSheet, columnLetters(i)))(t)
	}
	// A4 has 777 points between the margins, and a digit of Arial takes 0.556 of its size.
	if size := 777 / (digits * 0.556); size < 8 {
		t.Errorf("the plan prints at %.1f points", size)
	}
}

func TestAnEmptyPlanAllowsForWhatWasAccepted(t *testing.T) {
	t.Parallel()
	site := reporttest.Shop(t, record.Settings{}).Site
	notes := history.Notes{}
	for _, c := range site.Causes {
		notes[c.ID] = history.Note{Status: history.Accepted}
	}
	book, _ := reporttest.OpenWorkbook(t, writer(model.New(site, model.Options{Notes: notes})))
	if text := reporttest.Text(t, book, history.SheetPlan.String()); !strings.Contains(text, "Nothing else that was checked") {
		t.Errorf("the plan says %q", text)
	}
}
