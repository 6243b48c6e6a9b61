package sidecar

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"gopkg.in/natefinch/lumberjack.v2"

	"github.com/trysquare/trysquare/internal/call"
	"github.com/trysquare/trysquare/internal/home"
)

// logFile is logs/sidecar-HOSTPID.log. It never holds a token, nor a call's arguments.
type logFile struct {
	*slog.Logger
	level slog.LevelVar
	file  *lumberjack.Logger
}

func openLog(dir home.Dir, hostPID int) *logFile {
	const megabytes = 2
	log := &logFile{file: &lumberjack.Logger{
		Filename: dir.Path("logs", fmt.Sprintf("sidecar-%d.log", hostPID)), MaxSize: megabytes, MaxBackups: 1,
	}}
	log.Logger = slog.New(slog.NewTextHandler(log.file, &slog.HandlerOptions{Level: &log.level}))
	return log
}

func (l *logFile) setLevel(name string) {
	if err := l.level.UnmarshalText([]byte(name)); err != nil {
		l.level.Set(slog.LevelInfo)
	}
}

func (l *logFile) close() { _ = l.file.Close() }

// logged notes each failed call, and at debug level every call.
type logged struct {
	log  *slog.Logger
	next call.Caller
}

func (l logged) Call(ctx context.Context, request call.Request) call.Reply {
	began := time.Now()
	reply := l.next.Call(ctx, request)
	level, outcome := slog.LevelDebug, "ok"
	if reply.Error != nil {
		level, outcome = slog.LevelInfo, string(reply.Error.Code)
	}
	l.log.Log(ctx, level, "call", "tool", request.Tool, "id", request.ID, "outcome", outcome, "took", time.Since(began))
	return reply
}
