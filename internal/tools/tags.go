package tools

import (
	"github.com/trysquare/trysquare/internal/bridge"
	"github.com/trysquare/trysquare/internal/draft"
)

func init() {
	define("list_tags", reads, listTags)
	define("create_tag", edits, createTag)
	define("update_tag", edits, updateTag)
	define("remove_tag", edits, removeTag)
}

type tagView struct {
	Name         string `json:"name"`
	Visible      bool   `json:"visible"`
	Active       bool   `json:"active"`
	Default      bool   `json:"default"`
	FolderHidden bool   `json:"hidden_by_folder,omitempty"`
}

func viewTag(tag bridge.Tag) tagView {
	if tag.Default {
		tag.Name = draft.Untagged
	}
	return tagView{clip(tag.Name), tag.Visible, tag.Active, tag.Default, tag.FolderHidden}
}

type tagList struct {
	Tags []tagView `json:"tags"`
	page
	ActiveTag string `json:"active_tag"`
}

func listTags(j *job, at paging) (list tagList, err error) {
	tags, err := j.Tags()
	list.Tags, list.page = paged(tags, at, viewTag)
	for _, tag := range tags {
		if tag.Active {
			list.ActiveTag = viewTag(tag).Name
		}
	}
	return list, err
}

type tagArguments struct {
	Name    string
	NewName string `json:"new_name"`
	Visible *bool
}

type changedTag struct {
	Tag tagView `json:"tag"`
}

func createTag(j *job, a tagArguments) (changedTag, error) {
	tag, err := j.CreateTag(a.Name, a.Visible == nil || *a.Visible)
	return changedTag{viewTag(tag)}, err
}

func updateTag(j *job, a tagArguments) (changedTag, error) {
	if a.NewName == "" && a.Visible == nil {
		return changedTag{}, invalid("Give new_name or visible.")
	}
	tag, err := j.UpdateTag(a.Name, a.NewName, a.Visible)
	if tag.Visible && tag.FolderHidden {
		j.Warn("The tag's folder is hidden, so it still does not show. The user can show the folder in SketchUp's Tags panel.")
	}
	return changedTag{viewTag(tag)}, err
}

type removedTag struct {
	RemovedTag string `json:"removed_tag"`
}

func removeTag(j *job, a tagArguments) (removedTag, error) {
	name, err := j.RemoveTag(a.Name)
	return removedTag{clip(name)}, err
}
