package editor

import "os/exec"

// start leaves the editor to itself, so that it outlives the game and writes nothing into the game's output.
func start(command Command) (<-chan error, error) {
	process := exec.Command(command.Args[0], command.Args[1:]...)
	process.SysProcAttr = apartFromGame()
	if err := process.Start(); err != nil {
		return nil, err
	}
	ended := make(chan error, 1)
	go func() { ended <- process.Wait() }()
	return ended, nil
}
