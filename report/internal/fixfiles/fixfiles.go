// Package fixfiles writes the files that a developer can act on. Package fix decides what goes in them.
package fixfiles

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"seoaudit/check"
	"seoaudit/internal/disk"
	"seoaudit/internal/fix"
	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/report/internal/model"
	"seoaudit/report/internal/words"
)

var (
	guideTitle    = message.Define("fixes.title", "Fixes for %[1]s, from the audit of %[2]s")
	forDraft      = message.Define("fixes.for-draft", "%[1]s: these fixes are for the site as it would be with the draft.")
	forLaunch     = message.Define("fixes.for-launch", "%[1]s: these fixes are for the site as it would be at launch.")
	sitemapToEdit = message.DefinePlural("fixes.sitemap",
		"%[1]d URL in %[2]s to remove, replace or decide on.", "%[1]d URLs in %[2]s to remove, replace or decide on.")
	platformSitemap = message.DefinePlural("fixes.sitemap.by-platform",
		"%[1]d URL in %[2]s. %[3]s writes that file, so change the pages there.",
		"%[1]d URLs in %[2]s. %[3]s writes that file, so change the pages there.")
	noSitemapEdits = message.Fixed("fixes.sitemap.none", "No listed URL is known to need a change.")
	aboutEdits     = message.Fixed("fixes.sitemap.about",
		"Where the right edit depends on whether the page should rank, both ways are given.\n"+
			"URLs that could not be verified or were not fetched are left out.")
	editColumns = []message.Message{
		message.Literal("URL"),
		message.Fixed("fixes.column.action", "Action"),
		message.Fixed("fixes.column.replace-with", "Replace with"),
		words.ColumnWhy,
		message.Fixed("fixes.column.rank", "If it should rank"),
		message.Fixed("fixes.column.vanish", "If it should vanish"),
	}
	ticketsHeading = message.Fixed("fixes.tickets.heading", "Tickets")
	aboutTickets   = message.Fixed("fixes.tickets.about",
		"One ticket for each step of the plan: the first to import into Jira, the second to paste anywhere.")
)

// A folder gathers the fix files, and the guide that tells what each is.
type folder struct {
	*model.Report
	dir     string
	guide   strings.Builder
	written map[string]bool
	err     error
}

func (f *folder) write(name string, content func(io.Writer) error) {
	f.written[name] = true
	f.err = errors.Join(f.err, disk.Write(filepath.Join(f.dir, name), content))
}

func (f *folder) writeText(name, text string) {
	f.write(name, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// line adds a message to the guide, with each of its lines indented.
func (f *folder) line(indent int, m message.Message) {
	for line := range strings.SplitSeq(f.Language.Say(m), "\n") {
		f.guide.WriteString(strings.Repeat("  ", indent) + line + "\n")
	}
}

// blank ends a paragraph of the guide, unless it has just ended.
func (f *folder) blank() {
	if !strings.HasSuffix(f.guide.String(), "\n\n") {
		f.guide.WriteString("\n")
	}
}

func (f *folder) heading(m message.Message) {
	f.blank()
	f.guide.WriteString(strings.ToUpper(f.Language.Say(m)) + "\n\n")
}

// describe tells in the guide what a file is.
func (f *folder) describe(name string, about message.Message) {
	f.line(0, message.Literal(name))
	f.line(1, about)
}

// Write writes a list of edits for each sitemap, the proposed robots.txt files, the tickets, and a guide to them.
func Write(dir string, r *model.Report) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	stale, err := os.ReadDir(dir)
	f := &folder{Report: r, dir: dir, written: map[string]bool{}}
	f.line(0, guideTitle.With(message.Text(r.Origin), message.Day(r.Run.Started)))
	if r.HomeRobots.Draft {
		f.blank()
		f.line(0, forDraft.With(words.DraftMark))
	}
	if r.Run.Settings.Staging != "" {
		f.blank()
		f.line(0, forLaunch.With(words.StagingMark))
	}
	platform := f.addSitemapEdits()
	f.addLinks()
	f.addProposals(platform)
	f.addSuggestions()
	f.write("tickets.csv", func(w io.Writer) error { return writeJiraTickets(w, r) })
	f.write("tickets.md", func(w io.Writer) error { return writeMarkdownTickets(w, r) })
	f.heading(ticketsHeading)
	f.describe("tickets.csv, tickets.md", aboutTickets)
	err = errors.Join(err, f.addServerFiles())
	f.writeText("README.txt", f.guide.String())
	err = errors.Join(err, f.err)

	for _, entry := range stale {
		if name := entry.Name(); generated.MatchString(name) && !f.written[name] {
			err = errors.Join(err, os.Remove(filepath.Join(dir, name)))
		}
	}
	return err
}

var (
	// generated matches what an earlier writing may have left, and nothing that a person would add.
	generated     = regexp.MustCompile(`^((links|redirects|edits-[a-z0-9-]+)\.csv|(` + safeRobots + `|` + rankingRobots + `)\.(txt|diff))$`)
	notInFileName = regexp.MustCompile(`[^a-z0-9]+`)
)

// addSitemapEdits returns the name of the platform that writes the sitemaps, if one does.
func (f *folder) addSitemapEdits() (platform string) {
	f.heading(words.SitemapsLabel)
	files := f.SitemapEdits()
	for _, file := range files {
		name := editsFileName(file.Sitemap, f.written)
		f.write(name, func(w io.Writer) error { return writeEdits(w, f.Language, file) })
		count, address := message.Number(len(file.Edits)), message.Text(file.Sitemap.URL.Address)
		if file.Writer == "" {
			f.describe(name, sitemapToEdit.With(count, address))
		} else {
			f.describe(name, platformSitemap.With(count, address, message.Text(file.Writer)))
			platform = file.Writer
		}
	}
	f.blank()
	if len(files) == 0 {
		f.line(0, noSitemapEdits)
	} else {
		f.line(0, aboutEdits)
	}
	return platform
}

func editsFileName(m *check.Sitemap, taken map[string]bool) string {
	base := strings.Trim(notInFileName.ReplaceAllString(strings.ToLower(page.Path(m.URL.Address)), "-"), "-")
	base = "edits-" + cmp.Or(strings.TrimSuffix(base[:min(len(base), 80)], "-xml"), "sitemap")
	name := base + ".csv"
	for n := 2; taken[name]; n++ {
		name = fmt.Sprintf("%s-%d.csv", base, len(taken)+n)
	}
	return name
}

func writeEdits(w io.Writer, lang *message.Language, file fix.SitemapEdits) error {
	return writeSpreadsheet(w, lang.SayEach(editColumns), file.Edits, func(e fix.Edit) []string {
		return lang.SayEach(editRow(e, file.Writer))
	})
}

func editRow(e fix.Edit, writer string) []message.Message {
	address := message.Literal(e.URL.Address)
	if writer != "" {
		rank, vanish := words.PageChoices(e, writer)
		return []message.Message{address, words.Action(fix.Decide), {}, words.EntryFault(e), rank, vanish}
	}
	rank, vanish := words.EditChoices(e)
	return []message.Message{address, words.Action(e.Action), message.Literal(words.Address(e.With)), words.ExplainEdit(e), rank, vanish}
}
