package scene

// Detail holds what only a few kinds of item need, so that every other item stays small.
// It never changes once its item is made, so copies of the item may share it.
type Detail struct {
	Path     Path
	Grouping Grouping
	Tiling   Tiling
	// Family, unless it is nil, takes the place of a text's Font.
	Family *Family
	// IsParagraph places a text by its top left corner, and aligns it within its W.
	IsParagraph bool
}

// Point is a corner of a line or a polygon.
type Point struct{ X, Y float32 }

// Path is the course of a line or the edge of a polygon.
type Path struct {
	// Previous is nil, or as long as Points.
	Points, Previous []Point
	IsClosed         bool
}

// PointAt returns a point at alpha, from 0 (previous) to 1 (current).
func (p *Path) PointAt(index int, alpha float32) (x, y float64) {
	to := p.Points[index]
	if p.Previous == nil {
		return float64(to.X), float64(to.Y)
	}
	from := p.Previous[index]
	return Between(from.X, to.X, alpha), Between(from.Y, to.Y, alpha)
}

// Blend says how an item's colours join those behind it.
type Blend uint8

const (
	// InheritedBlend is that of the group around it.
	InheritedBlend Blend = iota
	NormalBlend
	AddBlend
)

// Role is what a script has said that a group is. It changes nothing in the picture.
type Role uint8

const (
	UnknownRole Role = iota
	CameraRole
	ThingRole
)

// Grouping is what a group does to its members, apart from moving them.
type Grouping struct {
	// Members is how many of the items that follow the group are in it, at any depth.
	Members                  int
	PreviousOpacity, Opacity float32
	Blend                    Blend
	Role                     Role
	// IsPlayer is set if the group holds what a ghost is drawn with. It changes nothing in the picture.
	IsPlayer bool
	// The clips are in the group's own coordinates.
	HasClip            bool
	PreviousClip, Clip Bounds
}

// ClipAt returns the clip at alpha, from 0 (previous) to 1 (current).
func (g *Grouping) ClipAt(alpha float32) Bounds {
	from, to := g.PreviousClip, g.Clip
	between := func(from, to float64) float64 { return from + (to-from)*float64(alpha) }
	return Bounds{between(from.Left, to.Left), between(from.Top, to.Top), between(from.Right, to.Right), between(from.Bottom, to.Bottom)}
}

// Members returns the items that are in the group at an index, at any depth. Any other item has none.
func Members(items []Item, index int) []Item {
	if items[index].Kind != Group {
		return nil
	}
	return items[index+1:][:items[index].Detail.Grouping.Members]
}

// Regrouped returns a copy of a group that has a changed grouping.
func (item Item) Regrouped(change func(*Grouping)) Item {
	item.Detail = &Detail{Grouping: item.Detail.Grouping}
	change(&item.Detail.Grouping)
	return item
}

// MiddleAt returns where an item is, at alpha. That is its x and y, unless it is a line or a polygon that is placed by its points.
func (item *Item) MiddleAt(alpha float32) (x, y float64) {
	if item.Detail == nil || len(item.Detail.Path.Points) == 0 || item.Detail.Path.Previous == nil && !item.staysAtOrigin() {
		return Between(item.Previous.X, item.Current.X, alpha), Between(item.Previous.Y, item.Current.Y, alpha)
	}
	path := &item.Detail.Path
	for i := range path.Points {
		pointX, pointY := path.PointAt(i, alpha)
		x += pointX
		y += pointY
	}
	count := float64(len(path.Points))
	return item.TransformAt(alpha).Apply(x/count, y/count)
}

func (item *Item) staysAtOrigin() bool {
	return item.Previous.X == 0 && item.Previous.Y == 0 && item.Current.X == 0 && item.Current.Y == 0
}
