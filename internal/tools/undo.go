package tools

import (
	"github.com/trysquare/trysquare/internal/bridge"
	"github.com/trysquare/trysquare/internal/draft"
)

func init() { define("undo", acts, undo) }

type undoResult struct {
	Undone *string `json:"undone"`
}

func undo(j *job, _ none) (undoResult, error) {
	var report bridge.Undone
	j.Do("undo", none{}, &report)
	j.Expect(draft.Expectation{Judge: func(v *draft.Verdict) {
		if v.Equal("undone", true, report.Undone) {
			v.Undone(report)
		}
	}})
	return undoResult{&report.Name}, nil
}
