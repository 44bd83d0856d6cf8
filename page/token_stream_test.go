package page

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// compareWithTokenizer holds a tokenStream to x/net/html's tokenizer, with whatever its cache holds and again with the
// page's own tags in it. The seed decides where CDATA is allowed, where a title or the like holds markup, and whose attributes are read.
func compareWithTokenizer(t *testing.T, markup []byte, seed uint64) {
	t.Helper()
	stream := tokenStreams.Get().(*tokenStream)
	defer tokenStreams.Put(stream)
	compareTokens(t, stream, markup, seed)
	compareTokens(t, stream, markup, 2*seed)
}

// compareTokens returns how many tokens each reader gave.
func compareTokens(t *testing.T, stream *tokenStream, markup []byte, seed uint64) map[tokenReader]int {
	t.Helper()
	counts := map[tokenReader]int{}
	random := rand.New(rand.NewPCG(seed, 0))
	before := bytes.Clone(markup)
	stream.reset(markup)
	z := html.NewTokenizer(bytes.NewReader(before))
	for {
		want, got := z.Next(), stream.next()
		if want == html.DoctypeToken && got == html.CommentToken {
			want = got
		}
		if want == html.SelfClosingTagToken && got == html.StartTagToken && stream.name == atom.A {
			want = got
		}
		if got != want || want != html.ErrorToken && !bytes.Equal(stream.raw, z.Raw()) {
			t.Fatalf("%.2000q\n got %v %q\nwant %v %q", markup, got, stream.raw, want, z.Raw())
		}
		if want == html.ErrorToken {
			break
		}
		counts[stream.reader]++
		isTag := isStartTag(want) || want == html.EndTagToken
		if isTag && stream.name != lookupName(tagName(z.Raw())) {
			t.Fatalf("%q is called %q", stream.raw, stream.name)
		}
		if !isStartTag(want) {
			continue
		}
		if seed == 0 || random.IntN(4) > 0 {
			compareAttributes(t, stream, z)
		}
		if seed > 0 && random.IntN(4) == 0 {
			stream.nextIsMarkup()
			z.NextIsNotRawText()
			stream.hasCDATA = !stream.hasCDATA
			z.AllowCDATA(stream.hasCDATA)
		}
	}
	if !bytes.Equal(markup, before) {
		t.Fatalf("%q was changed to %q", before, markup)
	}
	return counts
}

func compareAttributes(t *testing.T, stream *tokenStream, z *html.Tokenizer) {
	t.Helper()
	got, want := stream.attributes(), readAttributes(z, stream.name, nil)
	for _, a := range want {
		if value, ok := got.lookup(a.Key); (!ok || value != a.Val) && !strings.Contains(a.Key, "\ufffd") {
			t.Fatalf("%q: %s is %q, want %q", stream.raw, a.Key, value, a.Val)
		}
	}
	for _, a := range got {
		if _, ok := want.lookup(a.Key); !ok && !strings.Contains(a.Key, "\x00") {
			t.Fatalf("%q has no %q", stream.raw, a.Key)
		}
	}
}

// splinters are parts of tokens, chosen for where the lexer and the HTML standard disagree.
var splinters = append(strings.Fields(`< </ <! <? > > > > /> / = = " ' - -- ! <!-- --> --!> <![CDATA[ ]]> <!DOCTYPE <a <A <p </a </P b HREF
	<script <script> </script </script> </SCRIPT> <title> </title </title> <style> </style> <textarea> </textarea> <xmp> </xmp>
	<iframe> </iframe> <noscript> </noscript> <noembed> <noframes> <plaintext> </plaintext> <svg <SVG> </svg> <math <xml <XML>
	1 é & &amp; &amp &copy &#65; &notit; ="x" ='y'`), " ", " ", " ", "\x00", "\r", "\n", "\f")

func TestTokenStreamMatchesTokenizer(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	for seed := range uint64(20_000) {
		var markup []byte
		for range 1 + random.IntN(16) {
			markup = append(markup, splinters[random.IntN(len(splinters))]...)
		}
		compareWithTokenizer(t, markup, seed)
	}
}

func FuzzTokenStream(f *testing.F) {
	for _, tt := range markupTests {
		f.Add([]byte(tt.body), uint64(1))
	}
	f.Fuzz(func(t *testing.T, input []byte, seed uint64) {
		compareWithTokenizer(t, input, seed)
		var markup []byte
		for _, c := range input[:min(len(input), 40)] {
			markup = append(markup, splinters[int(c)%len(splinters)]...)
		}
		compareWithTokenizer(t, markup, seed)
	})
}

func TestOrdinaryMarkupNeedsNoTokenizer(t *testing.T) {
	t.Parallel()
	markup := append(shopPage().Body, "<!-- note --><A HREF=/docs/>Docs</A\n><br/><math><mi>x</mi></math>"...)
	counts := compareTokens(t, newTokenStream(), markup, 0)
	if counts[byTokenizer] > 0 || counts[byLexer] == 0 || counts[byCache] == 0 {
		t.Errorf("the tokenizer gave %d tokens, the lexer %d and the cache %d", counts[byTokenizer], counts[byLexer], counts[byCache])
	}
}

// There are more links than places in the cache, so many take the place of another.
func TestATagKeepsNothingOfTheOneItReplaces(t *testing.T) {
	t.Parallel()
	links := numbered(`<a href="/%d"><p hidden></p>`, 3*cachedTags)
	compareWithTokenizer(t, []byte(links+links), 0)
}

// At each of these the lexer runs on to the end of the page, which it must do only once.
func TestLexerNeverGoesBack(t *testing.T) {
	t.Parallel()
	for _, unit := range []string{"<![CDATA[>", "<script></b><!--<script-></script>", "a</>"} {
		stream := newTokenStream()
		stream.reset([]byte(strings.Repeat(unit, 100)))
		stream.next()
		for stream.next() != html.ErrorToken {
			if stream.input.Offset() != len(stream.markup) {
				t.Fatalf("%s: the lexer is at %d after %d bytes", unit, stream.input.Offset(), stream.end)
			}
		}
	}
}
