//go:build !windows

package installer

import (
	"errors"
	"syscall"
)

const programSuffix = ""

func inUse(err error) bool { return errors.Is(err, syscall.EBUSY) || errors.Is(err, syscall.ETXTBSY) }
