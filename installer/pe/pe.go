// Package pe switches a Windows program between console and windowed.
//
// The command line needs a console and the sidecar must not open one. The two differ in one header
// field, so users download a single file and the other is a copy.
package pe

import (
	"bytes"
	"encoding/binary"
)

// Subsystem is the field's value.
type Subsystem uint16

// The two that trysquare uses.
const (
	Windowed Subsystem = 2
	Console  Subsystem = 3
)

const (
	headerPointer = 0x3c
	// The signature, the file header, and the optional header up to the field.
	subsystemOffset = 4 + 20 + 68
)

// With returns a copy of program that has this subsystem. Another system's program is returned as it is.
func With(program []byte, subsystem Subsystem) []byte {
	if len(program) < headerPointer+4 || !bytes.HasPrefix(program, []byte("MZ")) {
		return program
	}
	header := int(binary.LittleEndian.Uint32(program[headerPointer:]))
	if header+subsystemOffset+2 > len(program) || !bytes.HasPrefix(program[header:], []byte("PE\x00\x00")) {
		return program
	}
	changed := bytes.Clone(program)
	binary.LittleEndian.PutUint16(changed[header+subsystemOffset:], uint16(subsystem))
	return changed
}
