package serverfiles

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"seoaudit/internal/sitetest"
	"seoaudit/message"
	"seoaudit/page"
)

// answer sends the path byte for byte, which Go's client does not, and returns the status and the Location.
func answer(t *testing.T, server *sitetest.WebServer, host, path string) string {
	t.Helper()
	conn, err := net.Dial("tcp", strings.TrimPrefix(server.Origin, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n\r\n", path, host)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	return strings.TrimSpace(fmt.Sprint(response.StatusCode, " ", response.Header.Get("Location")))
}

func TestEveryCharacterStaysTextInARealServer(t *testing.T) {
	texts := []string{"é", "日本", "$1", "$host", "${host}", "%{HTTP_HOST}", "%1", "%25", "%3F", "%23", "%0A", "%2F", "%00", `\\`, `\n`, `\"`,
		`"; } return 200; #`, "\nRewriteRule ^ - [F]", ".*", "(a|b)", strings.Repeat("é", 120), strings.Repeat("é", 700)}
	for c := ' '; c <= '~'; c++ {
		texts = append(texts, string(c))
	}
	var pairs []string
	for i, text := range texts {
		old := strings.ReplaceAll(text, "#", "%23")
		pairs = append(pairs,
			fmt.Sprintf("/path%d/a%sz", i, old), "/new/a"+text+"z",
			fmt.Sprintf("/query%d?a=%s", i, old), "/new?a="+text,
			fmt.Sprintf("/target%d", i), "/new/"+text)
	}
	rows := mappings(pairs...)
	rules, unreadable := parseRules(site, rows)
	if len(unreadable) > 0 {
		t.Fatal(unreadable)
	}
	sitetest.EachWebServer(t, map[string]string{"index.html": "home"}, func(t *testing.T, server *sitetest.WebServer, fixFile string) {
		server.Load(textOf(t, fixFile, rows))
		refuses := map[string]func(rule) message.Message{"nginx.conf": nginxRefuses, "htaccess": apacheRefuses}[fixFile]
		held, leftOut := sift(rules, refuses)
		if len(leftOut) > 12 {
			t.Errorf("too many rows are left out: %v", leftOut)
		}
		for _, r := range held {
			want, _ := page.Resolve(site, r.row.New)
			got := answer(t, server, "shop.example", r.from.path)
			if got != "301 "+r.target || !strings.HasPrefix(r.target, want) {
				t.Errorf("%s: got %s, want %s", r.from.path, got, r.target)
			}
			for _, near := range []string{r.from.path + "x", "/x" + r.from.path, strings.ToUpper(r.from.path)} {
				if got := answer(t, server, "shop.example", near); strings.HasPrefix(got, "301") {
					t.Errorf("%s is taken for %s", near, r.from.path)
				}
			}
		}
	})
}

func TestAnOldAddressMatchesOnlyItselfInARealServer(t *testing.T) {
	rows := mappings("/p", "/plain", "/p?id=1", "/one", "/p?id=2", "", "/a.b", "/dot#part", "/café", "/coffee", "/a|b", "/bar",
		"/index.html", "/", "http://old.example/p", "/from-old", "http://old.example/", "/", "/blog", "https://blog.example/blog")
	sitetest.EachWebServer(t, map[string]string{"index.html": "home"}, func(t *testing.T, server *sitetest.WebServer, fixFile string) {
		server.Load(textOf(t, fixFile, rows))
		for request, want := range map[string]string{
			"shop.example /p": "301 /plain", "shop.example /p?id=1": "301 /one", "shop.example /p?id=2": "410",
			"shop.example /p?id=11": "404", "shop.example /p%3Fid=1": "404", "shop.example /p/": "404",
			"shop.example /a.b": "301 /dot#part", "shop.example /axb": "404",
			"shop.example /caf%c3%a9": "301 /coffee", "shop.example /a|b": "301 /bar", "shop.example /a%7cb": "301 /bar",
			"shop.example /index.html": "301 /", "shop.example /": "200", "staging.example /p": "301 /plain",
			"OLD.example:8080 /p": "301 /from-old", "old.example /": "301 /", "old.example /a.b": "404", "oldxexample /": "200",
			"shop.example /blog": "301 https://blog.example/blog", "blog.example /blog": "404",
		} {
			host, path, _ := strings.Cut(request, " ")
			want = strings.Replace(want, " /", " "+site+"/", 1)
			if got := answer(t, server, host, path); got != want {
				t.Errorf("%s: got %s, want %s", request, got, want)
			}
		}
	})
}

func TestALinkWithCampaignTagsIsRedirectedInARealServer(t *testing.T) {
	rows := mappings("/p", "/plain", "/p?utm_source=print", "/offer", "/café", "/thé", "/part", "/new#part", "/ask", "/new?a=1",
		"/gone", "", "/loop", "/loop?utm_source=x", "http://old.example/p", "/from-old",
		"/blog", "https://blog.example/blog?utm_source=shop", "/shop?utm_id=1", "/sale?utm_id=1", "/sale", "/shop")
	sitetest.EachWebServer(t, map[string]string{"index.html": "home"}, func(t *testing.T, server *sitetest.WebServer, fixFile string) {
		server.Load(textOf(t, fixFile, rows))
		for request, want := range map[string]string{
			"shop.example /p?utm_source=a%20b+c&gclid=1": "301 /plain?utm_source=a%20b+c&gclid=1",
			"shop.example /caf%C3%A9?fbclid=%0D%0A$1":    "301 /th%C3%A9?fbclid=%0D%0A$1",
			"shop.example /p?utm_source=print":           "301 /offer",
			"shop.example /p?utm_source=a&id=7":          "404",
			"shop.example /p?id=7&utm_source=a":          "404",
			"shop.example /part?utm_id=1":                "301 /new#part",
			"shop.example /ask?utm_id=1":                 "301 /new?a=1",
			"shop.example /gone?utm_id=1":                "410",
			"shop.example /loop?utm_source=x":            "404",
			"shop.example /sale?utm_id=1":                "301 /shop?utm_id=1",
			"shop.example /shop?utm_id=1":                "404",
			"old.example /p?utm_id=1":                    "301 /from-old?utm_id=1",
			"blog.example /blog?utm_source=shop":         "404",
		} {
			host, path, _ := strings.Cut(request, " ")
			want = strings.Replace(want, " /", " "+site+"/", 1)
			if got := answer(t, server, host, path); got != want {
				t.Errorf("%s: got %s, want %s", request, got, want)
			}
		}
	})
}
