package host

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"unsafe"

	"golang.org/x/sys/windows"
)

// leaveOwnConsole closes a console that Windows opened for this process alone, and reports whether there was one.
// Windfall is a console program so that a terminal waits for it and shows what it prints, and a double click gives it one.
func leaveOwnConsole() bool {
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	var processes [2]uint32
	count, _, _ := kernel.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&processes)), uintptr(len(processes)))
	if count != 1 || !isConsole(os.Stdout) || !isConsole(os.Stderr) {
		return false
	}
	// Windows gives the streams' numbers to later files, so lines must not be printed to them any more.
	for stream, file := range map[uint32]*os.File{windows.STD_OUTPUT_HANDLE: os.Stdout, windows.STD_ERROR_HANDLE: os.Stderr} {
		_ = file.Close()
		_ = windows.SetStdHandle(stream, 0)
	}
	if crashes, err := os.OpenFile(filepath.Join(os.TempDir(), "windfall-crashes.txt"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644); err == nil {
		_ = debug.SetCrashOutput(crashes, debug.CrashOptions{}) // It keeps its own copy of the file open.
		_ = crashes.Close()
	}
	_, _, _ = kernel.NewProc("FreeConsole").Call() // At worst, the console stays open.
	return true
}

func isConsole(file *os.File) bool {
	var mode uint32
	return windows.GetConsoleMode(windows.Handle(file.Fd()), &mode) == nil
}

// alert shows a title and a message that have no NUL in them, and waits for an OK.
func alert(title, message string) {
	_, _ = windows.MessageBox(0, windows.StringToUTF16Ptr(message), windows.StringToUTF16Ptr(title), windows.MB_ICONERROR)
}
