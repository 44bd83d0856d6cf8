package words

import "seoaudit/message"

// What the reports say of the page itself.
var (
	OnPageHeading     = message.Define("onpage.heading", "The page itself")
	OnPageSuggestions = message.DefinePlural("onpage.suggestions",
		"%[1]d suggestion on titles and markup is counted apart, under “The page itself”.",
		"%[1]d suggestions on titles and markup are counted apart, under “The page itself”.")
)
