package html

import (
	"fmt"
	"html/template"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/report/internal/words"
	"seoaudit/templates"
)

// A speaker words the templates in one language. Their English is in the files texts*.go.
type speaker struct {
	language *message.Language
	pages    *template.Template
}

// lastSpeaker spares a batch from parsing the templates for each site, which takes longer than filling them for a small one.
var lastSpeaker atomic.Pointer[speaker]

// pagesIn returns the templates, bound to a language.
func pagesIn(language *message.Language) *template.Template {
	if last := lastSpeaker.Load(); last != nil && last.language == language {
		return last.pages
	}
	pages := newPages(language)
	lastSpeaker.Store(&speaker{language, pages})
	return pages
}

func newPages(language *message.Language) *template.Template {
	s := speaker{language, template.New("")}
	say := language.Say
	return template.Must(s.pages.Funcs(layoutFuncs).Funcs(template.FuncMap{
		"lang":            language.Tag,
		"say":             say,
		"t":               s.text,
		"markup":          s.markup,
		"link":            s.link,
		"opens":           s.opens,
		"scriptFormats":   s.scriptFormats,
		"number":          language.Number,
		"percent":         func(n, total int) string { return say(words.Percent(n, total)) },
		"day":             func(t time.Time) string { return say(message.Day(t)) },
		"shortDay":        func(t time.Time) string { return say(message.ShortDay(t)) },
		"label":           func(v check.Verdict) string { return say(words.Verdict(v)) },
		"meaning":         func(v check.Verdict) string { return say(words.VerdictMeaning(v)) },
		"severity":        func(level check.Severity) string { return say(words.Severity(level)) },
		"severityMeaning": func(level check.Severity) string { return say(words.SeverityMeaning(level)) },
	}).ParseFS(templates.Files, "*.html"))
}

// firstSlot and the characters after it, which are for private use, hold the places of a message's arguments.
const firstSlot = '\uE000'

// text words a code. An argument is a count, a string, a message or markup.
// The wording is escaped before the arguments go in, so that a translation can bring no markup of its own.
func (s speaker) text(code message.Code, values ...any) (template.HTML, error) {
	var args []message.Arg
	var slots []string
	for i, value := range values {
		if n, isCount := value.(int); isCount {
			args = append(args, message.Number(n))
			continue
		}
		markup, err := s.asMarkup(value)
		if err != nil {
			return "", err
		}
		slot := string(firstSlot + rune(i))
		args = append(args, message.Text(slot))
		slots = append(slots, slot, string(markup))
	}
	escaped := template.HTMLEscapeString(s.language.Say(code.With(args...)))
	return template.HTML(strings.NewReplacer(slots...).Replace(escaped)), nil
}

func (s speaker) asMarkup(value any) (template.HTML, error) {
	switch value := value.(type) {
	case template.HTML:
		return value, nil
	case string:
		return template.HTML(template.HTMLEscapeString(value)), nil
	case message.Message:
		return s.asMarkup(s.language.Say(value))
	}
	return "", fmt.Errorf("a %T is not text", value)
}

// markup runs a template, so that its output can be an argument of text.
func (s speaker) markup(name string, data any) (template.HTML, error) {
	var out strings.Builder
	err := s.pages.ExecuteTemplate(&out, name, data)
	return template.HTML(out.String()), err
}

func (s speaker) link(address string, text any) (template.HTML, error) {
	return s.anchor(address, "", text)
}

// opens links a text to some rows of the explorer.
func (s speaker) opens(rows countLink, text any) (template.HTML, error) {
	return s.anchor("#urls", rows.Filter, text)
}

func (s speaker) anchor(address, filter string, text any) (template.HTML, error) {
	markup, err := s.asMarkup(text)
	if err != nil {
		return "", err
	}
	return s.markup("link", struct {
		Address, Filter string
		Text            template.HTML
	}{address, filter, markup})
}

var scriptCode = regexp.MustCompile(`\bsay\("([^"]+)"`)

// scriptFormats returns what the script needs to word its own texts.
func (s speaker) scriptFormats() map[message.Code]message.Forms {
	formats := map[message.Code]message.Forms{}
	for _, match := range scriptCode.FindAllStringSubmatch(templates.Explorer, -1) {
		code := message.Code(match[1])
		formats[code] = s.language.Forms(code)
	}
	return formats
}
