package accesslog

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
)

func TestACDNsLogAndTheOriginsCountAHitOnce(t *testing.T) {
	t.Parallel()
	cdn := "#Fields: date time c-ip cs-method cs-uri-stem cs(User-Agent) sc-status\n"
	for n := range 5 {
		cdn += fmt.Sprintf("2026-01-02 12:00:01 %s GET /p/%d Googlebot 200\n", google, n)
	}
	// The origin has /p/2 once more than the CDN.
	if got := verifiedHits(readFolder(t, "cdn", cdn, "origin", crawl(0, 3)+crawl(2, 3))); got != 6 {
		t.Errorf("got %d hits of 6", got)
	}
	if got := verifiedHits(readFolder(t, "cdn", strings.ReplaceAll(cdn, ":01 ", ":09 "), "origin", crawl(0, 3))); got != 8 {
		t.Errorf("got %d hits of 8 at different times", got)
	}
}

func TestTwoLogsOfOneFormatShareAHitOnlyIfTheyShareMany(t *testing.T) {
	t.Parallel()
	// The origin logs other sizes, so no line of it is a copy.
	origin := func(from, to int) string { return strings.ReplaceAll(crawl(from, to), `" 200 `, `" 200 9`) }
	balancer := strings.ReplaceAll(origin(20, 90), `" 200 `, `" 200 8`)
	for name, c := range map[string]struct {
		files []string
		want  int
	}{
		"a CDN and its origin":       {[]string{"a", crawl(0, 100), "b", origin(50, 80)}, 100},
		"the origin first":           {[]string{"a", origin(50, 80), "b", crawl(0, 100)}, 100},
		"two origins":                {[]string{"a", crawl(0, 100), "b", origin(0, 8), "c", origin(8, 16)}, 100},
		"a load balancer between":    {[]string{"a", crawl(0, 100), "b", origin(20, 90), "c", balancer}, 100},
		"two servers":                {[]string{"a", crawl(0, 50), "b", origin(47, 100)}, 103},
		"two servers with more hits": {[]string{"a", crawl(0, 500), "b", origin(485, 1000)}, 1015},
	} {
		if got := verifiedHits(readFolder(t, c.files...)); got != c.want {
			t.Errorf("%s: got %d hits of %d", name, got, c.want)
		}
	}
}

func TestOtherCrawlersLeaveRoomForTheAudits(t *testing.T) {
	t.Parallel()
	path := folder(t, "a", strings.ReplaceAll(crawl(0, 300), googlebot, "ClaudeBot/1.0")+crawl(0, 40))
	logs := must(readWithin(t.Context(), []string{path}, options(t), limits{1 << 30, 100, 1000}))
	if urls := logs.Crawler("googlebot").URLs; len(urls) != 40 || urls[0].Target == "" || logs.URLLimit == 0 {
		t.Errorf("Googlebot has %d URLs of 40, and the limit is %d", len(urls), logs.URLLimit)
	}
}

func TestPairedHitsMakeRoomForUnpairedOnes(t *testing.T) {
	t.Parallel()
	// Each day has a file from the CDN and one from the origin, and the third fills the memory.
	const perDay = mostPairable * 2 / 5
	sender := netip.MustParseAddr(google)
	tiers := tiers{pairable: map[uint64]likeHits{}}
	counted := 0
	for file := range 6 {
		tiers.begin(&logFile{}, []*logFile{{}})
		for n := range perDay {
			e := entry{time: int64(file/2*perDay+n) * 3}
			if tiers.pair(&e, 0, sender) == nil {
				counted++
			}
		}
	}
	if counted != 3*perDay {
		t.Errorf("got %d hits of %d", counted, 3*perDay)
	}
}
