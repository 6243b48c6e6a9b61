package tools

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/trysquare/trysquare/internal/draft"
	"github.com/trysquare/trysquare/internal/failure"
)

const selectionName = "selection"

// targets is the arguments of a tool that takes one entity or several.
type targets struct {
	EntityID  string   `json:"entity_id"`
	EntityIDs []string `json:"entity_ids"`
}

// targets returns the entities for a change that is not made to their copies, such as a move.
func (j *job) targets(a targets) ([]*draft.Entity, error) {
	entities, err := j.listed(a)
	j.warnOfUnreached(entities)
	return entities, err
}

func (j *job) listed(a targets) ([]*draft.Entity, error) {
	if a.EntityID != "" {
		a.EntityIDs = append([]string{a.EntityID}, a.EntityIDs...)
	}
	if len(a.EntityIDs) == 0 {
		return nil, invalid("Give entity_id or entity_ids.")
	}
	return j.some(a.EntityIDs...)
}

// one returns the entity of an id that must name exactly one.
func (j *job) one(id string) (*draft.Entity, error) {
	found, err := j.some(id)
	if err != nil {
		return nil, err
	}
	if len(found) > 1 {
		return nil, invalid("%s is %d entities, and one is needed here. Pick one, as in \"%s[0]\".", id, len(found), id)
	}
	return found[0], nil
}

// part is one, for a group or a component instance.
func (j *job) part(id string) (*draft.Entity, error) {
	e, err := j.one(id)
	if err == nil && !e.IsPart() {
		return nil, draft.NotAPart(e)
	}
	return e, err
}

// parent returns the part of an id, or the root for none.
func (j *job) parent(id string) (*draft.Entity, error) {
	if id == "" {
		return j.Root(), nil
	}
	return j.part(id)
}

// some returns the entities of the ids, each once, and at least one for each id.
func (j *job) some(ids ...string) ([]*draft.Entity, error) {
	plain := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return strings.HasPrefix(id, "$") })
	if j.idsStale && len(plain) > 0 {
		return nil, modelChanged()
	}
	found, err := j.Find(plain...)
	if err != nil {
		return nil, j.withLikelyID(err, plain)
	}
	all, seen := make([]*draft.Entity, 0, len(ids)), map[*draft.Entity]bool{}
	for _, id := range ids {
		var next []*draft.Entity
		if !strings.HasPrefix(id, "$") {
			next, found = found[:1], found[1:]
		} else if next, err = j.named(id); err != nil {
			return nil, err
		}
		for _, e := range next {
			if !seen[e] {
				all, seen[e] = append(all, e), true
			}
		}
	}
	return all, nil
}

// withLikelyID adds to the refusal of a name in place of an id the id that was probably meant.
func (j *job) withLikelyID(err error, ids []string) error {
	refusal, ok := errors.AsType[*failure.Error](err)
	at := slices.IndexFunc(ids, func(id string) bool { return strings.Trim(id, "0123456789.") != "" })
	if !ok || refusal.Code != failure.InvalidArguments || at < 0 {
		return err
	}
	if name := ids[at]; j.names[name] != nil {
		refusal.Message += fmt.Sprintf(" Did you mean %.80q?", "$"+name)
	} else if parts, _ := j.childrenNamed([]*draft.Entity{j.Root()})(name); len(parts) == 1 { // Without a match there is no hint.
		refusal.Message += fmt.Sprintf(" Did you mean %s?", parts[0])
	}
	return refusal
}

var indexed = regexp.MustCompile(`^(.*)\[(\d{1,9})\]$`)

// named resolves "$name", "$name[1]" and "$name/Child/Grandchild".
func (j *job) named(id string) ([]*draft.Entity, error) {
	head, rest, _ := strings.Cut(id[1:], "/")
	found, err := pick(id, head, j.stepResult)
	for err == nil && rest != "" {
		parents := found
		// A child's name may hold a slash itself.
		if found, err = pick(id, rest, j.childrenNamed(parents)); err == nil {
			break
		}
		head, rest, _ = strings.Cut(rest, "/")
		found, err = pick(id, head, j.childrenNamed(parents))
	}
	if err != nil {
		return nil, err
	}
	if found = slices.DeleteFunc(slices.Clone(found), (*draft.Entity).Erased); len(found) == 0 {
		return nil, failure.New(failure.NotFound, "%s was erased by an earlier step. A cutter stays only with keep_tools.", id)
	}
	return found, nil
}

// pick looks a name up, and applies the index that may follow it.
func pick(id, name string, lookUp func(string) ([]*draft.Entity, error)) ([]*draft.Entity, error) {
	found, err := lookUp(name)
	match := indexed.FindStringSubmatch(name)
	if err == nil || match == nil {
		return found, err
	}
	if found, err = lookUp(match[1]); err != nil {
		return nil, err
	}
	at, _ := strconv.Atoi(match[2]) // The pattern admits only a few digits.
	if at >= len(found) {
		return nil, failure.New(failure.NotFound, "%s is past the end: there are %d, counted from 0.", id, len(found))
	}
	return found[at : at+1], nil
}

func (j *job) stepResult(name string) ([]*draft.Entity, error) {
	if made := j.names[name]; len(made) > 0 {
		return made, nil
	}
	if !strings.EqualFold(name, selectionName) {
		if !j.inBatch() {
			return nil, failure.New(failure.NotFound, "%.80q means something only inside the batch that named it. Use the id from that batch's result.", "$"+name)
		}
		known := slices.Sorted(maps.Keys(j.names))
		return nil, failure.New(failure.NotFound, "No earlier step of a batch made anything with as: %.80q. Names so far: %.300q.",
			name, known[:min(len(known), 20)])
	}
	selected, err := j.Selection()
	if err == nil && len(selected) == 0 {
		err = failure.New(failure.NotFound, "Nothing is selected in SketchUp. Ask the user to select it, or find it with list_entities.")
	}
	return selected, err
}

func (j *job) childrenNamed(parents []*draft.Entity) func(string) ([]*draft.Entity, error) {
	return func(name string) ([]*draft.Entity, error) {
		var exact, alike []*draft.Entity
		for _, parent := range parents {
			children, err := j.Children(parent)
			if err != nil {
				return nil, err
			}
			for _, child := range children {
				if child.Name() == name {
					exact = append(exact, child)
				} else if strings.EqualFold(child.Name(), name) {
					alike = append(alike, child)
				}
			}
		}
		if exact != nil {
			return exact, nil
		}
		if alike == nil {
			return nil, failure.New(failure.NotFound, "%s has no child named %.80q. list_entities with parent_id shows its children.", parents[0], name)
		}
		return alike, nil
	}
}
