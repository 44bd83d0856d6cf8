package accesslog

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// export is two like hits a day, on some days of January.
func export(days ...int) string {
	var text strings.Builder
	for _, day := range days {
		text.WriteString(strings.Repeat(strings.Replace(crawl(0, 1), "02/", fmt.Sprintf("%02d/", day), 1), 2))
	}
	return text.String()
}

// minutes is two like hits in each minute from one up to another, on a page of its own.
func minutes(from, to int) []string {
	var lines []string
	for n := from; n < to; n++ {
		hit := strings.Replace(crawl(n, n+1), "12:00", fmt.Sprintf("12:%02d", n), 1)
		lines = append(lines, hit, hit)
	}
	return lines
}

func TestAStretchThatAFileHoldsTwiceCountsOnce(t *testing.T) {
	t.Parallel()
	backwards := func(lines []string) []string {
		slices.Reverse(lines)
		return lines
	}
	var twoServers [2][]string
	for i, hit := range minutes(0, 60) {
		// The servers take turns by the minute, but share the two like hits of one.
		server := i / 2 % 2
		if i == 41 {
			server = 1
		}
		twoServers[server] = append(twoServers[server], hit)
	}
	shuffled := minutes(0, 60)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(shuffled), reflect.Swapper(shuffled))
	for name, parts := range map[string][][]string{
		"two":                    {minutes(0, 40), minutes(20, 60)},
		"a chain":                {minutes(0, 30), minutes(10, 45), minutes(20, 60)},
		"all of it":              {minutes(0, 60), minutes(0, 60)},
		"the newer file first":   {minutes(20, 60), minutes(0, 40)},
		"the newest line first":  {backwards(minutes(20, 60)), backwards(minutes(0, 40))},
		"cut between like lines": {minutes(0, 40)[:79], minutes(20, 60)[1:]},
		"no overlap":             {minutes(30, 60), minutes(0, 30)},
		"two servers":            twoServers[:],
		"in no order":            {shuffled},
	} {
		if got := verifiedHits(readText(t, strings.Join(slices.Concat(parts...), ""))); got != 120 {
			t.Errorf("%s: got %d hits of 120", name, got)
		}
	}
}

func TestExportsThatOverlapCountOnce(t *testing.T) {
	t.Parallel()
	iis := func(days ...int) string {
		text := fmt.Sprintf("#Date: %d\n#Fields: date time c-ip cs-uri-stem cs(User-Agent) sc-status\n", days[0])
		for _, day := range days {
			text += strings.Repeat(fmt.Sprintf("2026-01-%02d 12:00:00 %s /p/0 Googlebot 200\n", day, google), 2)
		}
		return text
	}
	oneHit := len(export(3)) / 2
	for name, texts := range map[string][]string{
		"two":          {export(1, 2, 3, 4), gzipped(export(3, 4, 5, 6, 7))},
		"a chain":      {export(1, 2, 3, 4), export(2, 3, 4, 5, 6), export(3, 4, 5, 6, 7)},
		"a part":       {export(1, 2, 3, 4, 5, 6, 7), export(3, 4)},
		"newest first": {export(7, 6, 5, 4, 3), export(4, 3, 2, 1)},
		"like lines":   {export(1, 2, 3, 4), export(3, 4, 5, 6, 7)[oneHit:]},
		"with headers": {iis(1, 2, 3, 4), iis(3, 4, 5, 6, 7)},
		"no overlap":   {export(1, 2, 3), export(4, 5, 6, 7)},
	} {
		for range 2 {
			slices.Reverse(texts)
			var files []string
			for i, text := range texts {
				files = append(files, fmt.Sprint(i), text)
			}
			if logs := readFolder(t, files...); verifiedHits(logs) != 14 || logs.Lines != 14 {
				t.Errorf("%s: got %d hits in %d lines", name, verifiedHits(logs), logs.Lines)
			}
		}
	}
}
