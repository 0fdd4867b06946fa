package chart

import (
	"fmt"
	"strings"
	"testing"
)

func TestCategoriesPastTheLastRowShareIt(t *testing.T) {
	var categories []Category
	for i := range 100 {
		categories = append(categories, Category{fmt.Sprint("\x1bname ", i), 1})
	}
	text := Categories("name", categories)
	if !strings.Contains(text, "\n(41 others)    41.00%") || strings.Count(text, "\n") != 3+histogramRows || strings.Contains(text, "\x1b") {
		t.Error(text)
	}
}
