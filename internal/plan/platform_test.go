package plan_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"seoaudit/audit"
	"seoaudit/check"
	"seoaudit/internal/plan"
	"seoaudit/internal/sitetest"
)

// planOfCase audits a site that is written as a case, following its links.
func planOfCase(t *testing.T, text string) *plan.Plan {
	t.Helper()
	site := sitetest.Serve(t, sitetest.Parse(t, text))
	options := audit.Options{Out: t.TempDir(), Network: site.Network()}
	options.Site = site.Origin
	options.FollowLinks = true
	result, err := audit.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return plan.Make(result.Site, result.Causes)
}

func fromCheck(id string) func(*check.Cause) bool {
	return func(c *check.Cause) bool { return c.Check.ID == id }
}

func stepForCheck(t *testing.T, p *plan.Plan, id string) *plan.Step {
	t.Helper()
	for _, step := range p.Steps {
		if slices.ContainsFunc(step.Causes, fromCheck(id)) {
			return step
		}
	}
	t.Fatalf("no step clears %s", id)
	return nil
}

func robotsWith(rules string) string {
	return "-- /robots.txt --\nUser-agent: *\n" + rules + "\nSitemap: {site}/sitemap.xml\n"
}

func TestEachPlatformIsToldWhereToEdit(t *testing.T) {
	t.Parallel()
	tests := []struct{ names, mark, robots string }{
		{"wordpress", `<meta name=generator content="WordPress 6.8">`, "WordPress's top folder"},
		{"wordpress yoast", `<script class=yoast-schema-graph></script>`, "File editor"},
		{"wordpress rank-math", `<script class=rank-math-schema></script>`, "Rank Math > General Settings"},
		{"wordpress aioseo", `<script class=aioseo-schema></script>`, "All in One SEO > Tools"},
		{"wordpress woocommerce", `<meta name=generator content="WooCommerce 9">`, "WordPress's top folder"},
		{"shopify", "> Powered-By: Shopify", "robots.txt.liquid"},
		{"wix", "> X-Wix-Request-Id: 1", "Robots.txt Editor"},
		{"squarespace", "> Server: Squarespace", "Settings > Crawlers"},
		{"webflow", `<meta name=generator content=Webflow>`, "Site settings > SEO"},
		{"magento", `<script type="text/x-magento-init"></script>`, "Content > Design"},
		{"drupal", "> X-Drupal-Cache: MISS", "Drupal's web folder"},
		{"joomla", `<script class="joomla-script-options new"></script>`, "Joomla's top folder"},
		{"prestashop", "> Powered-By: PrestaShop", "PrestaShop's top folder"},
		{"shopware", "> sw-language-id: 2f", "robots.txt.twig"},
		{"nextjs", "> X-Powered-By: Next.js", "app/robots.ts"},
		{"nuxt", `<script src=/_nuxt/entry.js></script>`, "public/robots.txt"},
		{"hugo", `<meta name=generator content="Hugo 0.140">`, "enableRobotsTXT"},
		{"docusaurus", `<meta name=generator content="Docusaurus v3">`, "static/robots.txt"},
		{"ghost", `<meta name=generator content="Ghost 5">`, "Ghost theme"},
		{"hydrogen", "> Powered-By: Hydrogen", "top of the site"},
		{"", `{body}<a href="https://cdn.shopify.com/x">WordPress, /wp-content/ and shopify-digital-wallet</a>`, "top of the site"},
		{"", "> X-Powered-By: Next.js\n<meta name=generator content=WordPress>", "top of the site"},
	}
	for _, tt := range tests {
		t.Run(tt.names, func(t *testing.T) {
			t.Parallel()
			p := planOfCase(t, "sitemap / /sale /gone\npages /sale\n"+robotsWith("Disallow: /sale")+"-- / page --\n"+tt.mark+"\n")
			if names := strings.Join(p.Platform, " "); names != tt.names {
				t.Errorf("the platform is %q", names)
			}
			if where := stepForCheck(t, p, "sitemap-url-blocked").Where.String(); !strings.Contains(where, tt.robots) {
				t.Errorf("robots.txt is edited here: %s", where)
			}
			for _, step := range p.Steps {
				if step.Where.IsZero() {
					t.Errorf("%s has no place", step.ID)
				}
			}
		})
	}
}

func TestThePlaceFollowsTheSignalsSource(t *testing.T) {
	t.Parallel()
	const (
		next, wordPress = "> X-Powered-By: Next.js\n", "> Link: <{site}/api>; rel=\"https://api.w.org/\"\n"
		header          = "> X-Robots-Tag: noindex\n"
		nextHeaders     = "headers in next.config"
	)
	staging := func(o *audit.Options) { o.Staging = o.Site; o.Site = "https://live.test" }
	tests := []struct {
		name, site, check string
		options           func(*audit.Options)
		want, unwanted    string
	}{
		{"staging's header", pagesWith("/ /a", next+header), "staging-closed", staging, nextHeaders, "layout"},
		{"staging's tag", pagesWith("/ /a", next+noindex), "staging-closed", staging, "robots in the metadata", "next.config"},
		{"staging's rule", robotsWith("Disallow: /") + pagesWith("/ /a", next), "staging-closed", staging, "app/robots.ts", "layout"},
		{"a hidden site", pagesWith("/ /a", wordPress+header), "site-noindex", nil, "header rules", "Settings > Reading"},
		{"hosted servers", pagesWith("/", onShopify) + pagesWith("/a", onShopify+header), "sitemap-url-noindex", nil,
			"Shopify runs the servers", "theme.liquid"},
		{"no platform", pagesWith("/a", header), "sitemap-url-noindex", nil, "header rules", "template"},
		{"a header and a tag", pagesWith("/", next) + pagesWith("/a", next+header+noindex), "sitemap-url-noindex", nil,
			"or else its Head. For the HTTP header", "redirects"},
		{"a lost page", pagesWith("/", next) + pagesWith("/a /b", next+header), "clicked-page-lost", withClicks("/b", 5),
			nextHeaders, "redirects"},
		{"nofollow", pagesWith("/ /a", next+"> X-Robots-Tag: nofollow"), "nofollow-page", nil, nextHeaders, "layout"},
		{"a canonical", pagesWith("/", next) + "-- /a page bare --\n" + next + "> Link: <{site}/>; rel=canonical\n",
			"sitemap-url-canonicalised", nil, nextHeaders, "alternates"},
		{"hreflang", pagesWith("/ /a", next+"> Link: <{site}/>; rel=alternate; hreflang=en-UK"), "hreflang-invalid", nil,
			nextHeaders, "alternates"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			site := judge(t, "sitemap / /a\n"+tt.site, tt.options)
			where := stepForCheck(t, plan.Make(site, site.Causes), tt.check).Where.String()
			if !strings.Contains(where, tt.want) || strings.Contains(where, tt.unwanted) {
				t.Error(where)
			}
		})
	}
}

const onShopify = "> Powered-By: Shopify\n"

func TestShopifyIsNeverToldToEditItsSitemap(t *testing.T) {
	t.Parallel()
	p := planOfCase(t, "sitemap / /a/shut /b/hidden /c/gone /d/moved /e/copy /f/both /e/copy\n"+
		robotsWith("Disallow: /a/\nDisallow: /f/")+
		"-- /b/hidden page --\n"+onShopify+"<meta name=robots content=noindex>\n"+
		"-- /f/both page --\n"+onShopify+"<meta name=robots content=noindex>\n"+
		"-- /c/gone 404 --\n-- /d/moved 301 --\n> Location: /\n"+
		"-- /e/copy page --\n"+onShopify+"<link rel=canonical href={site}/>\n"+
		"-- /a/shut page --\n"+onShopify+"-- / page --\n"+onShopify)
	editsSitemap := regexp.MustCompile(`(?i)(out of|from|in|to|update|edit|correct) the sitemap|entr(y|ies)|list (that|the)`)
	for _, id := range []string{"blocked", "noindex", "broken", "redirect", "canonicalised"} {
		stepForCheck(t, p, "sitemap-url-"+id)
	}
	for _, step := range p.Steps {
		words := step.Title.String() + " | " + step.Action.String() + " | " + step.Otherwise.String()
		if editsSitemap.MatchString(words) {
			t.Errorf("%s: %s", step.ID, words)
		}
	}
	if !slices.ContainsFunc(p.Aside, fromCheck("sitemap-url-duplicate")) {
		t.Error("a repeated entry is not set aside")
	}
}

func TestStockRulesAreStepsOnlyWhereTheyDoHarm(t *testing.T) {
	t.Parallel()
	shop := func(mark, listed string) *plan.Plan {
		return planOfCase(t, "sitemap / "+listed+"\n"+
			robotsWith("Disallow: /cart\nDisallow: /search\nDisallow: */collections/*filter*&*filter*")+
			"-- / page --\n"+mark+"{body}<a href=/find>Search</a>\n"+
			"-- /find 301 --\n> Location: /search\n"+
			"-- /search page --\n"+mark+"<meta name=robots content=noindex>\n"+
			"-- /cartoons page --\n"+mark)
	}
	stock := shop(onShopify, "")
	if !slices.ContainsFunc(stock.Aside, fromCheck("redirect-target-blocked")) {
		t.Error("a redirect to the search page is not set aside")
	}
	stepForCheck(t, shop("", ""), "redirect-target-blocked")
	stepForCheck(t, shop(onShopify, "/search"), "blocked-noindex")
	stepForCheck(t, shop(onShopify, "/cartoons"), "sitemap-url-blocked")

	joomla := planOfCase(t, "sitemap /\n"+robotsWith("Disallow: /modules/")+
		"-- / page --\n<meta name=generator content=Joomla!><script src=/modules/menu.js></script>\n")
	stepForCheck(t, joomla, "resource-blocked")
}

func TestSquarespaceIsNotToldToEditRobots(t *testing.T) {
	t.Parallel()
	p := planOfCase(t, "sitemap / /configurator\npages /configurator\n"+robotsWith("Disallow: /config")+
		"-- / page --\n> Server: Squarespace\n")
	step := stepForCheck(t, p, "sitemap-url-blocked")
	if step.Edit != nil || !strings.Contains(step.Action.String(), "the rule has to stay") {
		t.Errorf("the action is %q, with the edit %v", step.Action, step.Edit)
	}
}

func TestCloudflareOwnsOnlyItsLines(t *testing.T) {
	t.Parallel()
	p := planOfCase(t, "sitemap / /sale\npages /sale\n-- /robots.txt --\n"+
		"# BEGIN Cloudflare Managed content\nUser-agent: *\nContent-Signal: search=yes,ai-train=no\nAllow: /\n\n"+
		"User-agent: PerplexityBot\nDisallow: /\nUser-agent: Bingbot\nDisallow: /\n# END Cloudflare Managed Content\n"+
		"User-agent: *\nDisallow: /sale\nSitemap: {site}/sitemap.xml\n")
	if !slices.Equal(p.Platform, []string{"cloudflare"}) || !slices.ContainsFunc(p.Aside, fromCheck("robots-blocks-ai-search")) {
		t.Errorf("the platform is %q, with %d causes aside", p.Platform, len(p.Aside))
	}
	for id, isManaged := range map[string]bool{"robots-blocks-other-engine": true, "sitemap-url-blocked": false} {
		if where := stepForCheck(t, p, id).Where.String(); strings.Contains(where, "Cloudflare") != isManaged {
			t.Errorf("%s: %s", id, where)
		}
	}
}

func TestABlogBesideAShopGetsGeneralAdvice(t *testing.T) {
	t.Parallel()
	p := planOfCase(t, "sitemap / /blog/a\n-- / page --\n"+onShopify+
		"-- /blog/a page --\n<meta name=generator content=WordPress><meta name=robots content=noindex>\n")
	where := stepForCheck(t, p, "sitemap-url-noindex").Where.String()
	if !slices.Equal(p.Platform, []string{"shopify"}) || strings.Contains(where, "Shopify") {
		t.Errorf("on %q: %s", p.Platform, where)
	}
}

func TestWithoutMarksOnTheHomePageMostPagesDecide(t *testing.T) {
	t.Parallel()
	for listed, want := range map[string]string{"/shop/a /about": "", "/shop/a /shop/b /shop/c /about": "shopify"} {
		p := planOfCase(t, "sitemap / "+listed+"\npages /about\n-- /shop/* page --\n"+onShopify)
		if names := strings.Join(p.Platform, " "); names != want {
			t.Errorf("with %s the platform is %q", listed, names)
		}
	}
}
