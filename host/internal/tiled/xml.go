package tiled

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"windfall/host/internal/datafile"
)

// Tiled saves tilesets and templates as XML unless it is told otherwise, and an exported map still names those files.
// This file gives them the shape that they have in JSON.

type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Children   []element  `xml:",any"`
	Text       string     `xml:",chardata"`
}

func parseXML(content []byte) (any, error) {
	if bytes.Count(content, []byte("<")) > 2*datafile.MaxTables {
		return nil, fmt.Errorf("the file has more than %d elements", datafile.MaxTables)
	}
	decoder := xml.NewDecoder(bytes.NewReader(content))
	// The content is UTF-8 by now, whatever its first line says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var root element
	err := decoder.Decode(&root)
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return nil, &datafile.Error{Line: syntax.Line, Message: "this is not valid XML: " + syntax.Msg}
	}
	if root.XMLName.Local == "map" {
		return nil, ErrTMX
	}
	return root.fields(), err
}

func (e element) attribute(name string) string {
	for _, attribute := range e.Attributes {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

func (e element) fields() map[string]any {
	fields := map[string]any{}
	for _, attribute := range e.Attributes {
		fields[attribute.Name.Local] = attributeValue(attribute.Name.Local, attribute.Value)
	}
	addTo := func(list string, child element) {
		entries, _ := fields[list].([]any)
		fields[list] = append(entries, child.fields())
	}
	for _, child := range e.Children {
		switch name := child.XMLName.Local; {
		case name == "properties":
			fields[name] = child.properties()
		case name == "image":
			image := child.fields()
			fields[name], fields["imagewidth"], fields["imageheight"] = image["source"], image["width"], image["height"]
		case name == "tile", name == "object" && e.XMLName.Local != "template":
			addTo(name+"s", child)
		case name == "animation":
			for _, frame := range child.Children {
				addTo(name, frame)
			}
		case name == "ellipse", name == "point", name == "capsule":
			fields[name] = true
		case name == "polygon", name == "polyline":
			fields[name] = parsePoints(child.attribute("points"))
		case name == "text":
			fields[name] = child.Text
		default:
			fields[name] = child.fields()
		}
	}
	return fields
}

func attributeValue(name, value string) any {
	switch name {
	case "name", "type", "class", "source":
		return value
	case "visible":
		return value != "0"
	}
	return numberOrText(value)
}

func numberOrText(text string) any {
	if number, err := strconv.ParseFloat(text, 64); err == nil && math.Abs(number) <= math.MaxFloat64 {
		return number
	}
	return text
}

func (e element) properties() map[string]any {
	properties := map[string]any{}
	for _, property := range e.Children {
		// A value of several lines is the element's text.
		text := cmp.Or(property.attribute("value"), property.Text)
		var value any = text
		switch property.attribute("type") {
		case "bool":
			value = text == "true"
		case "int", "float", "object":
			value = numberOrText(text)
		case "class":
			value = map[string]any(nodeOf(property.fields()["properties"]))
		}
		properties[property.attribute("name")] = value
	}
	return properties
}

func parsePoints(text string) (points []any) {
	for pair := range strings.FieldsSeq(text) {
		x, y, _ := strings.Cut(pair, ",")
		points = append(points, map[string]any{"x": numberOrText(x), "y": numberOrText(y)})
	}
	return points
}
