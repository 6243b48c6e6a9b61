// Package hop is the private protocol between a relay and a sidecar: HTTP/1.1 on the sidecar's loopback port.
//
// A freed port can be taken by anyone. So on every new connection the relay first sends
//
//	GET /relay/proof?nonce=N&version=V
//
// and the listener answers with its version and HMAC-SHA256(token, address and N) in two headers. Only a
// connection on which that held carries the bearer token, in
//
//	GET /relay/settings   answered by Settings
//	POST /relay/call      a call.Request on one line, then its arguments
//
// A call is answered by a line for each progress message (if its query is "progress"), a line with the
// call.Reply, then its result.
// Arguments and results follow their line as they are, so that nobody on the way parses them.
// Closing the connection cancels the call.
package hop

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"

	"github.com/trysquare/trysquare/internal/call"
)

const (
	proofPath    = "/relay/proof"
	settingsPath = "/relay/settings"
	callPath     = "/relay/call"

	progressQuery = "progress"

	proofHeader   = "Trysquare-Proof"
	versionHeader = "Trysquare-Version"
)

// Settings is what a relay needs to know of the user's settings in SketchUp.
type Settings struct {
	AllowEval bool `json:"allow_eval"`
}

// event is one line of the answer to a call.
type event struct {
	Progress string      `json:"progress,omitempty"`
	Reply    *call.Reply `json:"reply,omitempty"`
}

// proof covers the address, so that an impostor on another port cannot pass the question on to the sidecar.
func proof(token, address, nonce string) string {
	mac := hmac.New(sha256.New, []byte(token))
	mac.Write([]byte("trysquare sidecar " + address + " " + nonce))
	return hex.EncodeToString(mac.Sum(nil))
}
