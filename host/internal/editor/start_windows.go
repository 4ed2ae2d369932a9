package editor

import "syscall"

// apartFromGame keeps a Ctrl+C that is meant for the game from ending the editor too.
func apartFromGame() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
