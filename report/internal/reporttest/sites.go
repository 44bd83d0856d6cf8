// Package reporttest holds the sites and readers that the tests of the reports share.
package reporttest

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"seoaudit/audit"
	"seoaudit/check"
	"seoaudit/internal/demo"
	"seoaudit/internal/store"
	"seoaudit/record"
)

func run(t testing.TB, o audit.Options) *audit.Result {
	t.Helper()
	o.Out, o.Rate = t.TempDir(), new(float64)
	result, err := audit.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// usualShop keeps the run file of the shop's audit without settings, which most tests start from.
var usualShop struct {
	sync.Mutex
	file []byte
}

// Shop returns an audit of the demo shop, which is the caller's to change.
func Shop(t testing.TB, s record.Settings) *audit.Result {
	t.Helper()
	if !reflect.ValueOf(s).IsZero() {
		return auditShop(t, s)
	}
	usualShop.Lock()
	defer usualShop.Unlock()
	if usualShop.file == nil {
		usualShop.file = Must(os.ReadFile(filepath.Join(auditShop(t, s).Dir, store.FileName)))(t)
	}
	dir := t.TempDir()
	OK(t, os.WriteFile(filepath.Join(dir, store.FileName), usualShop.file, 0o600))
	return Must(audit.Open(dir, check.Options{}))(t)
}

func auditShop(t testing.TB, s record.Settings) *audit.Result {
	t.Helper()
	shop, err := demo.Serve(demo.Robots)
	if err != nil {
		t.Fatal(err)
	}
	defer shop.Close()
	s.Site, s.Name, s.FollowLinks = demo.Site, demo.Name, !s.NoPages
	return run(t, audit.Options{Settings: s, Network: shop.Network()})
}

func served(t testing.TB, handler http.HandlerFunc) *audit.Result {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	return run(t, audit.Options{Settings: record.Settings{Site: server.URL}})
}

// Files audits a site of files by path, in which ORIGIN stands for the site's own.
func Files(t testing.TB, files map[string]string) *audit.Result {
	t.Helper()
	return served(t, func(w http.ResponseWriter, r *http.Request) {
		body, ok := files[r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		_, _ = w.Write([]byte(strings.ReplaceAll(body, "ORIGIN", "http://"+r.Host)))
	})
}

// Page returns the HTML of a page with enough words to pass for a real one.
func Page(title, head, body string) string {
	title = html.EscapeString(title)
	return fmt.Sprintf(`<!doctype html><html lang="en"><head><meta charset="utf-8"><title>%[1]s</title>`+
		`<meta name="description" content="About %[1]s">%[2]s</head><body><h1>%[1]s</h1><p>%[3]s</p>%[4]s</body></html>`,
		title, head, strings.Repeat("Words that fill the page. ", 30), body)
}

// Sitemap returns the XML of a sitemap.
func Sitemap(addresses ...string) string {
	text := `<?xml version="1.0" encoding="UTF-8"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`
	for _, address := range addresses {
		text += "<url><loc>" + html.EscapeString(address) + "</loc></url>"
	}
	return text + "</urlset>"
}

// Healthy audits a site of four pages without a fault.
func Healthy(t testing.TB, withSitemap bool) *audit.Result {
	t.Helper()
	files := map[string]string{}
	var listed []string
	for _, path := range []string{"/", "/about", "/blog/first", "/blog/second"} {
		files[path] = Page("The page at "+path, `<link rel="canonical" href="ORIGIN`+path+`">`,
			`<a href="/about">About</a> <a href="/blog/first">First</a> <a href="/blog/second">Second</a>`)
		listed = append(listed, "ORIGIN"+path)
	}
	if withSitemap {
		files["/robots.txt"] = "User-agent: *\nDisallow: /cart\n\nSitemap: ORIGIN/sitemap.xml\n"
		files["/sitemap.xml"] = Sitemap(listed...)
	}
	return Files(t, files)
}

// Walled audits a site that asks for a password everywhere.
func Walled(t testing.TB) *audit.Result {
	t.Helper()
	return served(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", `Basic realm="Staging"`)
		w.WriteHeader(http.StatusUnauthorized)
	})
}

// Markup would add elements if any part of a report took it for HTML.
const Markup = `</script></title>"'><img/class=planted><b/class=planted>`

// FormulaTitles are titles that a spreadsheet could take for formulas.
var FormulaTitles = []string{"=1+1", "+1+1", "-1+1", "@SUM(1)", "=1;=2"}

// Awkward has markup wherever a site can put text, formulas for titles, and long words.
func Awkward(t testing.TB) *audit.Result {
	t.Helper()
	long := "/" + strings.Repeat("long", 60)
	files := map[string]string{
		"/robots.txt": "User-agent: *\nDisallow: /private\nDisallow: /" + Markup + "\nDisallow: " + long + "\n" +
			Markup + "\nSitemap: ORIGIN/sitemap.xml\nSitemap: javascript:void(0)\n",
		"/":            Page("Home", "", ""),
		"/private":     Page(Markup, `<meta name="robots" content="noindex, `+html.EscapeString(Markup)+`">`, ""),
		"/café/crème":  Page("Milk, \"whole\"", `<link rel="canonical" href="javascript:void(0)">`, ""),
		long + "/page": Page(long, "", ""),
	}
	listed := []string{
		"ORIGIN/", "ORIGIN/private", "ORIGIN/café/crème", "ORIGIN" + long + "/page", "ORIGIN/" + Markup, "javascript:void(0)",
	}
	for i, title := range FormulaTitles {
		path := fmt.Sprint("/formula/", i)
		files[path] = Page(title, "", "")
		listed = append(listed, "ORIGIN"+path)
	}
	files["/sitemap.xml"] = Sitemap(listed...)
	return Files(t, files)
}
