package page

import (
	"fmt"
	"io/fs"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// facts lists what must not depend on how the page was parsed. It is a set, as
// a tree moves what strays into a table, and repeats links that were left open.
// Moving may also change which of two elements comes first, unless the page is inOrder.
func facts(o Observation, links []Link, inOrder bool) []string {
	list := []string{fmt.Sprintf("title %q, %d scripts, refresh %v", o.Title, o.Scripts, o.Refresh)}
	list = append(list, fmt.Sprintf("lang %q, %d without alt, routes %v", o.Lang, o.NoAlt, o.FragmentRoutes > 0))
	for name, first := range map[string]string{
		"h1": o.H1, "description": o.Description, "no alt": o.NoAltSrc, "next": o.Next, "prev": o.Prev, "route": o.FragmentRoute,
	} {
		if !inOrder && first != "" {
			first = "some"
		}
		list = append(list, name+" "+first)
	}
	list = append(list, fmt.Sprint("in body ", o.TitleInBody, o.DescriptionInBody))
	for _, d := range o.Dropped {
		list = append(list, fmt.Sprint("dropped ", d.Signal, d.Reason))
	}
	for _, t := range o.Tags {
		list = append(list, fmt.Sprintf("tag %+v", t))
	}
	for _, c := range o.Canonicals {
		list = append(list, fmt.Sprintf("canonical %+v", c))
	}
	for _, a := range slices.Concat(o.Alternates, o.IgnoredAlternates) {
		list = append(list, fmt.Sprintf("alternate %+v", a))
	}
	for _, l := range links {
		list = append(list, fmt.Sprintf("link %d %s", l.Kind, l.URL))
	}
	slices.Sort(list)
	return slices.Compact(list)
}

// compareWithTree holds Observe to goquery's parse of the whole page, and
// reports whether the token stream was enough.
func compareWithTree(t *testing.T, label string, body []byte) (streamed bool) {
	t.Helper()
	r := htmlResponse(string(body))
	var e Extractor
	usable, inOrder := true, true
	o, links := e.observe(r, func(markup []byte, _ *Observation) {
		s := newScanner(markup, newTokenStream(), new(Extractor))
		s.run()
		streamed = !s.needsTree()
		inOrder = !s.inTable
		tree, err := parse(markup)
		usable = err == nil && !s.treeLosesContent && s.clones <= maxClones
		if usable {
			e.signals.addTree(tree)
		}
	})
	if !usable || o.LinksCut || len(o.Tags) >= maxTags || len(o.Canonicals) >= maxCanonicals {
		return streamed // no reference, or what is kept depends on order
	}
	want := append(facts(o, links, inOrder), fmt.Sprint(len(e.signals.jsonLD), " JSON-LD"))
	o, links = e.Observe(r)
	got := append(facts(o, links, inOrder), fmt.Sprint(len(e.signals.jsonLD), " JSON-LD"))
	if !slices.Equal(got, want) {
		t.Fatalf("%q\n got %q\nwant %q", label, got, want)
	}
	return streamed
}

// pieces are what tangled pages are made of. A # becomes the piece's position.
var pieces = append(strings.Fields(`<html> </html> <head> </head> <body> </body> <title> </title> <title/> <template> </template>
	<noscript> </noscript> <script> </script> <script/> <style> </style> <style/> <textarea> </textarea> <xmp> <plaintext>
	<noframes> </noframes> <noembed> </iframe> <svg> <svg> </svg> </SVG> <svg/> <g> </g> <path/> <desc> </desc> <foreignObject>
	</foreignObject> <math> </math> <mi> </mi> <mglyph> <annotation-xml> <![CDATA[ ]]> <!-- --> <select> </select> <option>
	<table> </table> <tr> <td> </td> <col> <colgroup> <caption> <frameset> </frameset> <div> </div> <p> </p> <b> </b> <font> </a>
	</br> <li> <form> </form> <button> <input> <bgsound> <x-y> text# &#32; &amp; < <!doctype>`),
	" ", "\x00", "\r\n", `<a href=/a#>`, `<A HREF="r#" href=no rel=UGC>`, `<a xlink:href=/x#>`, `<area href=/ar#>`,
	`<img src=i#>`, `<image src=m#>`, `<iframe src=f#>`, `<frame src=fr#>`, `<script src=s#></script>`, `<base href=/b#/>`,
	`<base target=x>`, `<link rel=canonical href=c#>`, `<link rel=stylesheet href=st#>`, `<link rel=alternate hreflang=de href=h#>`,
	`<meta name=robots content=noindex#>`, `<meta http-equiv=refresh content="0;url=u#">`, `<title>t#</title>`,
	`<annotation-xml encoding=text/html>`, `<font color=red>`, `<h1>`, `<h1>`, `<h1>h#`, `</h1>`, `<h2>`, `<span>`, `</span>`, `<br>`,
	`<img alt=alt#>`, `<html lang=l#>`, `<meta name=description content=d#>`, `<a rel=next href=n#>`, `<source srcset="v# 2x">`,
	`<script type=application/ld+json>{}</script>`, `<meta property=robots content=noindex>`)

func tangle(choices []byte) []byte {
	var b []byte
	for i, c := range choices {
		piece := pieces[int(c)%len(pieces)]
		if piece[0] != '&' {
			piece = strings.ReplaceAll(piece, "#", fmt.Sprint(i))
		}
		b = append(b, piece...)
	}
	return b
}

func TestTangledPagesMatchTree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		choices := make([]byte, 1+random.IntN(24))
		for i := range choices {
			choices[i] = byte(random.IntN(len(pieces)))
		}
		body := tangle(choices)
		compareWithTree(t, string(body), body)
	}
}

// FuzzObserve reads its input both as a page and as a choice of pieces.
func FuzzObserve(f *testing.F) {
	for _, tt := range markupTests {
		f.Add([]byte(tt.body))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		compareWithTree(t, string(input), input)
		body := tangle(input[:min(len(input), 40)])
		compareWithTree(t, string(body), body)
	})
}

// realPages yields the path and content of every .html file under the folders in SEOAUDIT_HTML_DIRS, a path list.
func realPages(t testing.TB) iter.Seq2[string, []byte] {
	t.Helper()
	dirs := filepath.SplitList(os.Getenv("SEOAUDIT_HTML_DIRS"))
	if len(dirs) == 0 {
		t.Skip("SEOAUDIT_HTML_DIRS is not set")
	}
	var paths []string
	for _, dir := range dirs {
		err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && filepath.Ext(path) == ".html" {
				paths = append(paths, path)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(paths) == 0 {
		t.Fatal("no .html files found")
	}
	return func(yield func(string, []byte) bool) {
		for _, path := range paths {
			body, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if !yield(path, body) {
				return
			}
		}
	}
}

func TestFilesMatchTree(t *testing.T) {
	var files, streamed int
	for path, body := range realPages(t) {
		if vendor := Challenge(200, nil, body); vendor != "" {
			t.Errorf("%s is taken for a challenge by %s", path, vendor)
		}
		files++
		compareWithTokenizer(t, body, 0)
		if compareWithTree(t, path, body) {
			streamed++
		}
	}
	t.Logf("%d files, %d of them read without a full tree", files, streamed)
}
