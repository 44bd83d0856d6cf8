package store

import (
	"database/sql"

	"seoaudit/record"
)

// googleInput holds what Search Console said.
const googleInput = "google"

// googleList sets Search Console's clicks apart from the user's lists, whose numbers start at 0.
const googleList = -1

// Google returns what Search Console said, or nil if it was not asked.
func (s *Store) Google() (*record.Google, error) {
	if s.format == 1 {
		return nil, nil
	}
	var google *record.Google
	err := eachRow(s.db, "SELECT value FROM inputs WHERE name = ?", func(rows *sql.Rows) error {
		var value sql.RawBytes
		if err := rows.Scan(&value); err != nil {
			return err
		}
		return decode(s, value, nil, &google)
	}, googleInput)
	return google, s.explain(err)
}

// SaveGoogle replaces what Search Console said.
func (s *Store) SaveGoogle(google *record.Google) error {
	s.masking.Lock()
	defer s.masking.Unlock()
	return s.write(s.mask, func(w *writer) { w.exec(setInput, googleInput, encode(w, google)) })
}

func (s *Store) loadGoogle(r *record.Record) (err error) {
	r.Google, err = s.Google()
	return err
}

// joinWithGoogle joins the user's lists with Search Console's clicks, so that none counts twice.
func joinWithGoogle(origin string, original, attached []record.Given, google *record.Google) []record.Given {
	if google == nil {
		return record.JoinLists(origin, original, attached)
	}
	if !record.ComparesPeriods(original) && !record.ComparesPeriods(attached) {
		for _, row := range google.Clicks {
			row.List = googleList
			original = append(original, row)
		}
		return record.JoinLists(origin, original, attached)
	}
	// The user chose the periods to compare, and Search Console was asked for the latest.
	var latest []record.Given
	for _, row := range google.Clicks {
		row.Superseded = true
		latest = append(latest, row)
	}
	return record.JoinLists(origin, latest, record.JoinLists(origin, original, attached))
}
