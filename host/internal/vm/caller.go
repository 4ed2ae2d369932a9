package vm

// CallingMod returns the mod that the innermost running script is a file of, or "" if it is one of the rules.
// A tail call to a function in Go leaves its caller on the stack, so that counts too.
func (m *VM) CallingMod() string {
	if file := m.requiringFile(); file != nil {
		return file.Mod
	}
	return ""
}
