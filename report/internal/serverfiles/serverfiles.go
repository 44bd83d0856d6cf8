// Package serverfiles turns the rows of a redirect map into the files that servers and hosted platforms load. It does no I/O.
package serverfiles

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"seoaudit/message"
	"seoaudit/record"
	"seoaudit/report/internal/words"
)

var (
	guideLead = message.Define("redirects.guide.lead",
		"Redirects for %[1]s, from the rows of your map. Use the one file that fits the server.\n"+
			"Each redirect is a 301. Once they are live, audit the site with the same map to test every row.")
	fileWithRules = message.Define("redirects.guide.file", "%[1]s (rules: %[2]d)")
	inNoFile      = message.Fixed("redirects.guide.in-no-file", "Left out of every file:")
	notInFile     = message.Fixed("redirects.guide.left-out", "Left out:")
	withLimit     = message.Fixed("redirects.guide.with-limit", "In the file, with a limit:")
	rowRemark     = message.Define("redirects.guide.row", "Row %[1]s, %[2]s: %[3]s.")

	noReason message.Message
)

const guideName = "README.txt"

// A File is one file's name and content.
type File struct{ Name, Text string }

// A format is one platform's file.
type format struct {
	name  string
	about message.Message
	// refuses gives the reason why the platform cannot hold a rule, or nothing.
	refuses func(rule) message.Message
	// matching is how the platform tells addresses apart.
	matching matching
	// write returns the file, and remarks on rules that are in it.
	write func(*message.Language, []rule) (string, []remark)
}

var formats = []format{nginx, apache, netlify, shopify, redirection}

// A remark is what the guide says of one row.
type remark struct {
	row  record.Mapping
	text message.Message
}

// Names lists the files that Files returns.
func Names() []string {
	names := []string{guideName}
	for _, f := range formats {
		names = append(names, f.name)
	}
	return names
}

// Files returns a file for each platform, and a guide that names the rows left out. Paths in rows are on the site at origin.
func Files(lang *message.Language, origin string, rows []record.Mapping) []File {
	var guide strings.Builder
	guide.WriteString(lang.Say(guideLead.WithText(origin)) + "\n")

	rules, unreadable := parseRules(origin, rows)
	rules, clashing := exactly.settle(rules)
	listRemarks(&guide, lang, "\n", inNoFile, append(unreadable, clashing...))

	var files []File
	for _, f := range formats {
		held, refused := sift(rules, f.refuses)
		held, confused := f.matching.settle(held)
		text, remarks := f.write(lang, held)
		files = append(files, File{f.name, text})
		about := lang.Say(fileWithRules.With(message.Text(f.name), message.Number(len(held)))) + "\n" + lang.Say(f.about)
		if f.matching == inOwnServer {
			about += "\n" + lang.Say(aboutExact)
		}
		guide.WriteString("\n" + strings.ReplaceAll(about, "\n", "\n  ") + "\n")
		listRemarks(&guide, lang, "  ", notInFile, append(refused, confused...))
		listRemarks(&guide, lang, "  ", withLimit, remarks)
	}
	return append(files, File{guideName, guide.String()})
}

// sift keeps the rules against which there is no reason.
func sift(rules []rule, reason func(rule) message.Message) (kept []rule, leftOut []remark) {
	for _, r := range rules {
		if why := reason(r); !why.IsZero() {
			leftOut = append(leftOut, remark{r.row, why})
		} else {
			kept = append(kept, r)
		}
	}
	return kept, leftOut
}

func listRemarks(guide *strings.Builder, lang *message.Language, prefix string, heading message.Message, remarks []remark) {
	if len(remarks) == 0 {
		return
	}
	slices.SortStableFunc(remarks, func(a, b remark) int { return cmp.Compare(a.row.Row, b.row.Row) })
	guide.WriteString(prefix + lang.Say(heading) + "\n")
	for _, r := range remarks {
		line := rowRemark.With(words.Digits(r.row.Row), message.Text(strconv.Quote(r.row.Old)), r.text)
		guide.WriteString("    " + lang.Say(line) + "\n")
	}
}
