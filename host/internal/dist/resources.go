package main

import (
	"bytes"
	"errors"
	"image/png"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"
)

const iconFile = "assets/icon@4x.png"

// withResources gives a Windows program the icon and the name that Explorer shows.
func withResources(b build, iconPNG []byte) ([]byte, error) {
	picture, err := png.Decode(bytes.NewReader(iconPNG))
	if err != nil {
		return nil, err
	}
	icon, err := winres.NewIconFromResizedImage(picture, nil)
	if err != nil {
		return nil, err
	}
	var about version.Info
	for key, value := range map[string]string{version.ProductName: "Windfall", version.FileDescription: "Windfall", version.ProductVersion: b.version} {
		err = errors.Join(err, about.Set(version.LangDefault, key, value))
	}
	var resources winres.ResourceSet
	resources.SetVersionInfo(about)
	var program bytes.Buffer
	err = errors.Join(err, resources.SetIcon(winres.ID(1), icon), resources.WriteToEXE(&program, bytes.NewReader(b.program)))
	return program.Bytes(), err
}
