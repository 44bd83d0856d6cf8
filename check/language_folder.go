package check

import (
	"regexp"

	bcp47 "golang.org/x/text/language"
)

// languageCode matches de, pt-BR, es-419 and sr-Latn-RS, but no name such as st-louis. Its first group is the language.
const languageCode = `([a-z]{2})(?i:[-_](han[st]|latn|cyrl))?([-_]([A-Za-z]{2}|419))?`

var languageFolder = regexp.MustCompile(`^/` + languageCode + `/`)

// CutLanguage parts /de/tours/1 into /de/ and /tours/1. The folder is empty if the path starts with no language.
func CutLanguage(path string) (folder, rest string) {
	match := languageFolder.FindStringSubmatch(path)
	if match == nil {
		return "", path
	}
	if _, err := bcp47.ParseBase(match[1]); err != nil {
		return "", path
	}
	return match[0], path[len(match[0])-1:]
}
