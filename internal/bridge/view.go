package bridge

// View is what the user's window shows.
type View struct {
	Camera Camera `json:"camera"`
	Style  Style  `json:"style"`
	// Width and Height are the window's, in pixels.
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// Scene is the selected scene, and Section the root's active section plane, if there is one.
	Scene   Ref `json:"scene"`
	Section Ref `json:"section"`
}

// Camera is a view's or a scene's camera, in inches. It is also the argument of the step camera.
type Camera struct {
	Eye         [3]float64 `json:"eye"`
	Target      [3]float64 `json:"target"`
	Up          [3]float64 `json:"up"`
	Perspective bool       `json:"perspective"`
	// FOV is given only in perspective, and Height only otherwise.
	FOV    float64 `json:"fov,omitempty"`
	Height float64 `json:"height,omitempty"`
	// The rest is only read. TwoPoint is a state that the API can leave and cannot enter.
	TwoPoint   bool    `json:"two_point,omitempty"`
	FOVIsWidth bool    `json:"fov_is_width,omitempty"`
	Aspect     float64 `json:"aspect,omitempty"`
}

// Style is the rendering options that tools set, by SketchUp's keys. It is also the argument of the step style.
type Style struct {
	RenderMode         int
	ModelTransparency  bool
	DisplaySectionCuts bool
}

// Isolate is the argument of isolate, which shows Targets and hides all else in the definitions Within.
type Isolate struct {
	Targets []Ref `json:"targets"`
	Within  []Ref `json:"within"`
}

// Picture is the argument of picture, which reports the View that it was taken from.
type Picture struct {
	Path   string `json:"path"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}
