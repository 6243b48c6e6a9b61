package installer

import (
	"errors"
	"fmt"
	"io/fs"
)

// Exit codes.
const (
	exitPreflight = 10
	exitAcquire   = 20
	exitChange    = 30
	exitVerify    = 40
	exitLocked    = 50
)

// problem is why a verb fails.
type problem struct {
	exit          int
	code, message string
	next          []NextStep
}

func newProblem(exit int, code, format string, args ...any) *problem {
	return &problem{exit: exit, code: code, message: fmt.Sprintf(format, args...)}
}

func (p *problem) Error() string { return p.message }

// then adds a step for the user.
func (p *problem) then(id, description string, command ...string) *problem {
	p.next = append(p.next, NextStep{id, description, append([]string{}, command...), p.message})
	return p
}

// asProblem tells a file that is in use from one that may not be written: the remedies differ.
func asProblem(err error) *problem {
	if known, ok := errors.AsType[*problem](err); ok {
		return known
	}
	switch {
	case inUse(err):
		return newProblem(exitLocked, "file_locked", "A file is in use: %v.", err).
			then("close-sketchup", "Close SketchUp and your AI clients, then run this again.")
	case errors.Is(err, fs.ErrPermission):
		return newProblem(exitPreflight, "permission_denied", "Your account may not use a file or folder: %v.", err).
			then("fix-permissions", "Give your account write access there, then run this again.")
	}
	return newProblem(exitChange, "file_error", "A file could not be read or written: %v.", err).
		then("retry", "Check that the path is right and the disk has room, then run this again.")
}
