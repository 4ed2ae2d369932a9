package script

import "regexp"

// isNewerLua reports whether a file fails to compile at a line with what only a later Lua, or LuaJIT, accepts.
// A library may have such a file for other Luas, and never require it here.
func (f *File) isNewerLua() bool {
	const (
		operator  = `[\w)\]]\s*(//|<<|>>|[&|~])\s*[\w(~#-]|([=(,]|return)\s*~[\w(]`
		attribute = `<\s*(const|close)\s*>`
		literal   = `\\z|\b\d\w*(?i:ll)\b|\b0[xX][[:xdigit:]]*(\.|[pP]-)`
	)
	return f.Fault != nil && regexp.MustCompile(operator+"|"+attribute+"|"+literal).MatchString(f.Fault.Source)
}
