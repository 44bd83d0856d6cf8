package check

import (
	"seoaudit/message"
	"seoaudit/record"
)

var (
	outageDay = message.Define("logs.outage-day",
		"On %[1]s, the server failed (5xx) on %[2]d of %[3]s's %[4]d hits.")
	outageDays = message.DefinePlural("logs.outage-days",
		"On %[1]d day between %[2]s and %[3]s, the server failed (5xx) on %[4]d of %[5]s's %[6]d hits.",
		"On %[1]d days between %[2]s and %[3]s, the server failed (5xx) on %[4]d of %[5]s's %[6]d hits.")
)

// A day has an outage if the server fails on at least fewestFailed of the crawler's hits, and on one in failedOneIn.
const (
	fewestFailed = 10
	failedOneIn  = 4
)

// Outage tells of the days on which the server failed the verified crawler, whether or not that is over.
func (s *Site) Outage() message.Message {
	if !s.WhyLogsProveNothing().IsZero() {
		return nothing
	}
	bot := s.ownBot()
	var days []record.Day
	failed, hits := 0, 0
	for _, day := range s.Logs.Days {
		if n := bot.failedByDay[day]; n >= fewestFailed && n*failedOneIn >= bot.ByDay[day] {
			days = append(days, day)
			failed += n
			hits += bot.ByDay[day]
		}
	}
	if len(days) == 0 {
		return nothing
	}
	first, last, name := message.Day(days[0].Time()), message.Day(days[len(days)-1].Time()), message.Text(s.Crawler.Name)
	if len(days) == 1 {
		return outageDay.With(first, message.Number(failed), name, message.Number(hits))
	}
	return outageDays.With(message.Number(len(days)), first, last, message.Number(failed), name, message.Number(hits))
}
