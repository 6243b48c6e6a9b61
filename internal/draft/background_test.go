package draft

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
)

func brokenRead() (int, error) { panic("broken") }

func TestAPanicInTheBackgroundIsRaisedInTheCaller(t *testing.T) {
	defer func() {
		fault := recover()
		if logged := slog.AnyValue(fault).Resolve().String(); fmt.Sprint(fault) != "broken" || !strings.Contains(logged, "brokenRead") {
			t.Errorf("the caller recovered %v, and would log %s", fault, logged)
		}
	}()
	_, _ = inBackground(brokenRead)()
}
