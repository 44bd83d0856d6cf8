package table

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// readMap returns each row as "old > new", and marks a pattern with a "~" before it.
func readMap(t *testing.T, text string) ([]string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "map.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	mappings, err := ReadRedirects(path)
	var rows []string
	for _, m := range mappings {
		row := strings.TrimSpace(m.Old + " > " + m.New)
		if m.Pattern {
			row = "~" + row
		}
		rows = append(rows, row)
	}
	return rows, err
}

func TestAGuardedMapKeepsItsAddresses(t *testing.T) {
	for _, address := range []string{"/a;=1+1", "/a;-1;@b", "/a;'=1", "/a;b"} {
		guarded := GuardFormulas(address)
		got, err := readMap(t, "Old,New\n"+guarded+",/new\n")
		if err != nil || !slices.Equal(got, []string{address + " > /new"}) {
			t.Errorf("%s is read as %q, %v", guarded, got, err)
		}
	}
}

var mapTexts = map[string][]string{
	"/a,/b\n/c,410\n/d,\n/e\n": {"/a > /b", "/c >", "/d >", "/e >"},
	"/d\n/a,/b\n":              {"/d >", "/a > /b"},
	"/a;x,/b;y\n":              {"/a;x > /b;y"},
	"/a,1;/b\n/c;410\n":        {"/a,1 > /b", "/c >"},
	"/a\t410\n/b\t410\n":       {"/a >", "/b >"},
	"Relaunch;;\n\nAlte URL;Neue URL;Notiz\n/a;/b;\n":                   {"/a > /b"},
	"Nouvelle URL,Ancienne URL\n/b,/a\n/fresh,\n":                       {"/a > /b"},
	"Vanha,Uusi\nold.com/a,https://new.com/b\nold.com,/\n":              {"old.com/a > https://new.com/b", "old.com/ > /"},
	"Ticket,Old,Old title,New\nhttps://t.com/1,/a,A/B,/b\n":             {"/a > /b"},
	"Old Url,New Url,Status\n/a,,410\n/b,/c,404\n":                      {"/a >", "/b > /c"},
	"Redirect from,Redirect to\nproducts/a,/b\nx.html,/c\n":             {"/products/a > /b", "/x.html > /c"},
	"Redirect URL,Current URL\n/b,/a\n":                                 {"/a > /b"},
	"Current URL,Staging URL,Final URL\n/a,/s,/b\n":                     {"/a > /b"},
	"Page,Canonical,Redirect\n/a,/c,/b\n":                               {"/a > /b"},
	"Old,New\n/a,404-media/\n/b,410 Gone\n":                             {"/a > /404-media/", "/b >"},
	"ID,Path,Target\n1,/a,/b\n":                                         {"/a > /b"},
	"Old,New\n/a b(1)$;é?x[]=1&y=%2F',\"/b,c#d\"\n":                     {"/a b(1)$;é?x[]=1&y=%2F' > /b,c#d"},
	"Old,New\nBlog\n/a,/b\n# /x,/y\nOld,New\nTotal,1\n":                 {"/a > /b"},
	"/a/*,/b/:splat\n^/c/(.+)$,/d/$1\n/e/:id,/f\n":                      {"~/a/* > /b/:splat", "~^/c/(.+)$ > /d/$1", "~/e/:id > /f"},
	"/a*,/b,0,301\n/c,/d,1,301\n":                                       {"/a* > /b", "~/c > /d"},
	"Old,New,Confidence,Why,Clicks\n/a,/b,sure,/x,1\n/c,,none,,2\n":     {"/a > /b"},
	"Old,New,Confidence,Why,Clicks\n/a,410,none,,1\n/c,/d,none,,2\n":    {"/a >", "/c > /d"},
	"source,target,regex,code,status\n/a,/,0,410,\n/b,/c,0,,disabled\n": {"/a >"},
}

func TestMapsAsPeopleKeepThem(t *testing.T) {
	for text, want := range mapTexts {
		got, err := readMap(t, text)
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestAMapMayBeginWithThousandsOfRetirements(t *testing.T) {
	got, err := readMap(t, strings.Repeat("/a,410\n", 2*sampleRows)+"/b,/c\n")
	if err != nil || len(got) != 2*sampleRows+1 || got[len(got)-1] != "/b > /c" {
		t.Errorf("got %d rows, %v", len(got), err)
	}
}

func TestAFaultyMapIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"/a\n/b\n":                      "no redirect map was found",
		"URL,Clicks\n/a,404\n":          "no redirect map was found",
		"Old,New\n":                     "no redirect map was found",
		"Old,New\n/a,/b\n/c,ask Jo\n":   "row 3: the target",
		"Old,New\n/a,/b\n/c,#N/A\n":     "row 3: the target",
		"Old,New\n/a,/b\nabout,/c\n":    "row 3: \"about\" is not a URL",
		"Old,New\n/a,/b\nteam,people\n": "row 3: \"team\" is not a URL",
		"Old,New\n/a,/b\n/c,d,/e\n":     "row 3: it has more cells",
	} {
		if got, err := readMap(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func FuzzReadRedirects(f *testing.F) {
	for text := range mapTexts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if rows, err := readMap(t, text); (err == nil) == (rows == nil) {
			t.Errorf("got %q and %v", rows, err)
		}
	})
}
