package xlsx

import (
	"slices"

	"seoaudit/check"
	input "seoaudit/internal/input/table"
	"seoaudit/message"
	"seoaudit/record"
	"seoaudit/report/internal/model"
	"seoaudit/report/internal/words"
)

// clickColumns returns the columns of the later and the earlier period. Their cells are empty where clicksOf returns nil.
func clickColumns(clicksOf func(*check.URL) *record.Given) (later, earlier urlField) {
	column := func(heading message.Message, figure func(*record.Given) int) urlField {
		return urlField{heading, count, func(u *check.URL) cell {
			row := clicksOf(u)
			if row == nil {
				return cell{}
			}
			return num(figure(row))
		}}
	}
	later = column(input.ColumnClicks, func(row *record.Given) int { return row.Clicks })
	earlier = column(words.GoogleEarlierClicks, func(row *record.Given) int { return row.EarlierClicks })
	return later, earlier
}

// givenClickColumns adds clicks to the sheet of all URLs. It can be read back as a list, so two periods are those of one comparison.
func givenClickColumns(r *model.Report) []urlField {
	if r.ClickPeriods != nil {
		later, earlier := clickColumns(comparedClicks)
		return []urlField{later, earlier}
	}
	if !slices.ContainsFunc(r.URLs, func(u *check.URL) bool { return u.Given.MostClicks() > 0 }) {
		return nil
	}
	return []urlField{{input.ColumnClicks, count, func(u *check.URL) cell { return numIf(u.Given != nil, u.Given.MostClicks()) }}}
}

func comparedClicks(u *check.URL) *record.Given {
	if given(u).Superseded {
		return nil
	}
	return u.Given
}
