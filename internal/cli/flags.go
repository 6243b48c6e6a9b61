package cli

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/trysquare/trysquare/compat"
)

// hostPIDFlag adds --host-pid to a command that talks to SketchUp.
func hostPIDFlag(command *cobra.Command, pid *int) {
	command.Flags().IntVar(pid, "host-pid", 0, "use only the SketchUp with this process id")
}

// secondsFlag adds a wait, whose default is what it holds now.
func secondsFlag(command *cobra.Command, wait *time.Duration, name, usage string) {
	command.Flags().Var((*seconds)(wait), name, usage)
}

// seconds reads 10 and 10s alike, so that a wait is spelt the same way for every command.
type seconds time.Duration

func (s *seconds) Type() string { return "seconds" }

func (s *seconds) String() string { return fmt.Sprint(time.Duration(*s).Seconds()) }

func (s *seconds) Set(text string) error {
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		text = strconv.FormatFloat(number, 'f', -1, 64) + "s"
	}
	wait, err := time.ParseDuration(text)
	if err != nil {
		return errors.New("give a number of seconds, such as 10")
	}
	*s = seconds(wait)
	return nil
}

// yearFlag adds --year to a command that starts the simulator.
func yearFlag(command *cobra.Command, chosen *int) {
	command.Flags().Var((*year)(chosen), "year", "the SketchUp release to imitate (default: the newest supported)")
}

// year is a supported release of SketchUp, or 0 for the newest.
type year int

func (y *year) Type() string { return "year" }

func (y *year) String() string { return strconv.Itoa(int(*y)) }

func (y *year) Set(text string) error {
	supported := compat.Load()
	number, err := strconv.Atoi(text)
	if err != nil || number != 0 && (number < supported.Oldest() || number > supported.Newest()) {
		return fmt.Errorf("give a year from %d to %d", supported.Oldest(), supported.Newest())
	}
	*y = year(number)
	return nil
}
