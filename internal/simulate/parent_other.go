//go:build !linux

package simulate

import "syscall"

// endWithParent asks for nothing: only Linux can tie a child's life to its parent's at launch.
func endWithParent() *syscall.SysProcAttr { return nil }
