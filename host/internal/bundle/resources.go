package bundle

import (
	"bytes"
	"errors"
	"image"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"
)

// Label is what a desktop shows of a program.
type Label struct {
	Title, Version string
	// Icon is square.
	Icon image.Image
}

// WithResources gives a Windows program the icon and the name that Explorer shows, in place of any that it had.
func WithResources(program []byte, label Label) ([]byte, error) {
	icon, err := winres.NewIconFromResizedImage(label.Icon, nil)
	if err != nil {
		return nil, err
	}
	var about version.Info
	for key, value := range map[string]string{version.ProductName: label.Title, version.FileDescription: label.Title, version.ProductVersion: label.Version} {
		err = errors.Join(err, about.Set(version.LangDefault, key, value))
	}
	var resources winres.ResourceSet
	resources.SetVersionInfo(about)
	var labelled bytes.Buffer
	err = errors.Join(err, resources.SetIcon(winres.ID(1), icon), resources.WriteToEXE(&labelled, bytes.NewReader(program)))
	return labelled.Bytes(), err
}
