package check

import "testing"

func TestALanguageFolderMayNameAScriptAndARegion(t *testing.T) {
	for path, want := range map[string]string{
		"/de/a": "/de/", "/pt-BR/a": "/pt-BR/", "/es-419/a": "/es-419/", "/uz-Cyrl/a": "/uz-Cyrl/",
		"/sr-latn-rs/a": "/sr-latn-rs/", "/zh_Hans_CN/a": "/zh_Hans_CN/",
		"/st-louis/a": "", "/de-de-de/a": "", "/qq/a": "", "/de": "",
	} {
		if folder, _ := CutLanguage(path); folder != want {
			t.Errorf("%s: folder = %q, want %q", path, folder, want)
		}
	}
}
