package fixfiles

import (
	"strings"
	"testing"
)

func TestNoFormulaFollowsASemicolonOrALineBreak(t *testing.T) {
	var file strings.Builder
	cells := []string{"https://shop.example/a;=1+1", `Title;"@SUM(1)`, "Two\n-lines", "Plain; -1"}
	err := writeSpreadsheet(&file, []string{"Text"}, cells, func(cell string) []string { return []string{cell} })
	want := "\ufeffText\nhttps://shop.example/a;'=1+1\n\"Title;'\"\"@SUM(1)\"\n\"Two\n'-lines\"\nPlain; -1\n"
	if err != nil || file.String() != want {
		t.Errorf("got %q, %v; want %q", file.String(), err, want)
	}
}
