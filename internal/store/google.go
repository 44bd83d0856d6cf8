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

// withGoogleClicks adds Search Console's clicks as one more list that was given with the others, so that none counts twice.
func withGoogleClicks(origin string, given []record.Given, google *record.Google) []record.Given {
	if google == nil {
		return given
	}
	if record.ComparesPeriods(given) {
		// The user chose those periods, and Search Console was asked for the latest.
		return record.JoinLists(origin, google.Clicks, given)
	}
	for _, row := range google.Clicks {
		row.List = googleList
		given = append(given, row)
	}
	return given
}
