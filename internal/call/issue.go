package call

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"time"

	"github.com/trysquare/trysquare/internal/failure"
)

const (
	// Timeout is how long a call may take. With the time for its reply to come back, that stays under
	// the minute after which clients give up.
	Timeout = 45 * time.Second
	// MaxBytes is the size of the largest request.
	MaxBytes = 16 << 20
)

// Issued gives the request the id and the expiry that it keeps however often it is asked.
func (r Request) Issued(client Client, timeout time.Duration) Request {
	r.ID, r.Client, r.Expires = rand.Text(), client, time.Now().Add(timeout)
	return r
}

// TooLarge is the reply to a request of more than MaxBytes.
func TooLarge() Reply {
	return Failed(failure.New(failure.TooLarge,
		"The request is larger than %d MiB, so nothing was done. Split it into several calls.", MaxBytes>>20,
	).With("limit_bytes", MaxBytes))
}

// Text is the JSON that a client is shown: the result, or {"error": ...}.
func (r Reply) Text() json.RawMessage {
	if r.Error == nil {
		return r.Result
	}
	text, err := JSON(Reply{Error: r.Error})
	if err != nil {
		return Failed(fmt.Errorf("%s (%w)", r.Error.Error(), err)).Text()
	}
	return text
}

// JSON writes a value compactly, and leaves <, > and & as they were typed.
func JSON(value any) (json.RawMessage, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
}
