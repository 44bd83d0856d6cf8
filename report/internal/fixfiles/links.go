package fixfiles

import (
	"io"

	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/report/internal/words"
)

const linksFile = "links.csv"

// addLinks writes the list of links to correct, if there are any, and its part of the guide.
func (f *folder) addLinks() {
	links := f.BadLinks()
	if len(links) == 0 {
		return
	}
	f.write(linksFile, func(w io.Writer) error { return writeLinks(w, f.Language, links) })
	f.heading(words.LinksLabel)
	f.describe(linksFile, words.FullStop(f.AboutBadLinks()))
}

func writeLinks(w io.Writer, lang *message.Language, links []check.BadLink) error {
	return writeSpreadsheet(w, []string{"Source", "Target", "Problem"}, links, func(l check.BadLink) []string {
		return []string{l.Source.Address, l.Target.Address, lang.Say(l.Problem())}
	})
}
