package fixfiles

import (
	"io"
	"strconv"

	"seoaudit/internal/fix"
	"seoaudit/message"
)

var (
	suggestionsHeading = message.Fixed("fixes.suggestions.heading", "Suggested redirects")
	aboutSuggestions   = message.Fixed("fixes.suggestions.about",
		"For each lost address, the page that seems to replace it, and why. Review every row, the sure ones too.\n"+
			"Where a row has no page, name one, or write 410 to retire the address. Then give the file as --redirects.")
)

const suggestionsFile = "redirects.csv"

func (f *folder) addSuggestions() {
	suggestions := f.Suggestions()
	if len(suggestions) == 0 {
		return
	}
	f.write(suggestionsFile, func(w io.Writer) error { return writeSuggestions(w, f.Language, suggestions) })
	f.heading(suggestionsHeading)
	f.describe(suggestionsFile, aboutSuggestions)
}

func writeSuggestions(w io.Writer, lang *message.Language, suggestions []fix.Suggestion) error {
	return writeSpreadsheet(w, []string{"Old", "New", "Confidence", "Why", "Clicks"}, suggestions, func(s fix.Suggestion) []string {
		target := ""
		if s.New != nil {
			target = s.New.Address
		}
		return []string{s.Old.Address, target, string(s.Confidence), lang.Say(s.Why), strconv.Itoa(s.Old.Clicks)}
	})
}
