package fixfiles

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strings"

	"seoaudit/message"
	"seoaudit/report/internal/model"
	"seoaudit/report/internal/words"
)

var (
	ticketsTitle  = message.Define("ticket.file-title", "Tickets for %[1]s")
	severityLabel = message.Fixed("ticket.label.severity", "Severity")
)

func writeMarkdownTickets(w io.Writer, r *model.Report) error {
	out := bufio.NewWriter(w)
	// The buffer keeps the first error for Flush.
	paragraph := func(text string) { _, _ = fmt.Fprintf(out, "%s\n\n", text) }
	paragraph("# " + r.Language.Say(ticketsTitle.WithText(quoteMarkdown(r.Summary.Address))))
	if len(r.Steps) == 0 {
		paragraph(r.Language.Say(r.EmptyPlan().Why))
	}
	for t := range tickets(r) {
		paragraph("## " + quoteMarkdown(t.title))
		paragraph("**" + t.heading(severityLabel) + "** " + t.lang.Say(words.Severity(t.severity)))
		for _, part := range t.parts {
			label := "**" + t.heading(part.label) + "**"
			if part.lines == nil {
				paragraph(label + " " + quoteMarkdown(part.text))
				continue
			}
			text := strings.Join(part.lines, "\n")
			fence := backticksAround(text, 3)
			paragraph(label)
			paragraph(fence + "\n" + text + "\n" + fence)
			if part.more > 0 {
				paragraph(t.lang.Say(andMore(part.more)))
			}
		}
	}
	return out.Flush()
}

var (
	// markdownWord takes a whole tag or quotation as one word.
	markdownWord = regexp.MustCompile(`(?:<[^<>]*>|“[^“”]*”|\S)+`)
	// markdownMarkup also matches what trackers make of mentions, references, mathematics, emoji and bare addresses.
	markdownMarkup = regexp.MustCompile("[`\\\\*_\\[\\]<>&|~#$@{]|:[^ ]|(?i)www\\.")
	backticks      = regexp.MustCompile("`+")
)

// quoteMarkdown sets as code each word that could be taken for markup. Unlike backslashes, that also reads well as plain text.
func quoteMarkdown(text string) string {
	return markdownWord.ReplaceAllStringFunc(text, func(word string) string {
		code := strings.TrimRight(word, ".,;:")
		if !markdownMarkup.MatchString(code) {
			return word
		}
		ticks := backticksAround(code, 1)
		padding := ""
		if len(ticks) > 1 {
			padding = " "
		}
		return ticks + padding + code + padding + ticks + word[len(code):]
	})
}

// backticksAround returns a run of backticks that is longer than any in the text.
func backticksAround(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}
