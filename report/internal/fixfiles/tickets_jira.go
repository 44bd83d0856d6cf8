package fixfiles

import (
	"cmp"
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"

	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/report/internal/model"
)

// Jira takes 255 characters in a summary and 32,767 in a description. A ticket has its URLs and up to eight long parts.
const (
	jiraSummaryBytes = 250
	jiraPartBytes    = 3000
	jiraURLBytes     = 6000
)

var jiraPriorities = map[check.Severity]string{check.Error: "High", check.Warning: "Medium", check.Notice: "Low"}

// writeJiraTickets writes no byte order mark, as it would become part of the first column's name.
func writeJiraTickets(w io.Writer, r *model.Report) error {
	out := csv.NewWriter(w)
	err := out.Write([]string{"Summary", "Issue Type", "Priority", "Labels", "Description"})
	for t := range tickets(r) {
		// A label cannot hold a space.
		label := strings.ReplaceAll(strings.ToLower(string(t.owner)), " ", "-")
		row := []string{cutBytes(t.title, jiraSummaryBytes), "Task", jiraPriorities[t.severity], label, jiraDescription(t)}
		err = cmp.Or(err, out.Write(guarded(row)))
	}
	out.Flush()
	return cmp.Or(err, out.Error())
}

func jiraDescription(t ticket) string {
	var parts []string
	for _, part := range t.parts {
		label := "*" + t.heading(part.label) + "*"
		if part.lines == nil {
			parts = append(parts, label+" "+cutBytes(escapeJira(part.text), jiraPartBytes))
		} else {
			parts = append(parts, label+"\n"+jiraBlock(t.lang, part))
		}
	}
	return strings.Join(parts, "\n\n")
}

func jiraBlock(lang *message.Language, part ticketPart) string {
	// Nothing can be escaped inside noformat, so lines that would end it go in a list instead.
	asList := slices.ContainsFunc(part.lines, func(line string) bool { return strings.Contains(strings.ToLower(line), "{noformat") })
	room := jiraPartBytes
	if part.label.Code() == urlsLabel {
		room = jiraURLBytes
	}
	var lines []string
	for _, line := range part.lines {
		if asList {
			line = "* " + escapeJira(line)
		}
		if len(line) > room && len(lines) > 0 {
			break
		}
		lines = append(lines, cutBytes(line, room))
		room -= len(line) + 1
	}
	block := strings.Join(lines, "\n")
	if !asList {
		block = "{noformat}\n" + block + "\n{noformat}"
	}
	if more := part.more + len(part.lines) - len(lines); more > 0 {
		block += "\n" + lang.Say(andMore(more))
	}
	return block
}

var (
	// jiraMarkup matches macros, links, images, tables, text effects and emoticons. A hyphen inside a word is none of them.
	jiraMarkup = regexp.MustCompile(`[{}\[\]|!*_^~+]|\B-|-\B|\?\B|\([a-z/?]{1,7}\)|[:;][()PpD]`)
	// A backslash cannot escape itself: two make a line break.
	jiraEntities = strings.NewReplacer("&", "&amp;", `\`, "&#92;")
)

func escapeJira(text string) string {
	var escaped strings.Builder
	end := 0
	for _, match := range jiraMarkup.FindAllStringIndex(text, -1) {
		escaped.WriteString(jiraEntities.Replace(text[end:match[0]]) + `\`)
		end = match[0]
	}
	return escaped.String() + jiraEntities.Replace(text[end:])
}

// cutBytes marks where it cuts, and cuts no letter in two.
func cutBytes(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}
