package tiled

// Properties are the custom ones of a map, a layer, a tile or an object, as values of package datafile.
type Properties = map[string]any

// properties depend on the values alone, since only JSON has the types.
func (n node) properties() Properties {
	properties := n.rawProperties()
	for name, value := range properties {
		properties[name] = propertyValue(value)
	}
	return properties
}

// rawProperties takes JSON's list of names, types and values, or the table of Lua and of Tiled before 1.2.
func (n node) rawProperties() map[string]any {
	properties := merged(n.child("properties"), nil)
	for _, property := range n.children("properties") {
		properties[property.text("name")] = property["value"]
	}
	return properties
}

func propertyValue(value any) any {
	switch value := value.(type) {
	case string:
		// Tiled puts the alpha of a colour first.
		if c, isColor := parseColor(value); isColor && len(value) == len("#aarrggbb") {
			return spellColor(c)
		}
	case map[string]any:
		// Lua has { id = 2 } for a reference to an object, where JSON has 2.
		if id, isNumber := value["id"].(float64); isNumber && len(value) == 1 {
			return id
		}
		members := make(map[string]any, len(value))
		for name, member := range value {
			members[name] = propertyValue(member)
		}
		return members
	}
	return value
}
