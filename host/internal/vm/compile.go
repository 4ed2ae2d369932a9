package vm

import (
	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/script"
)

// Compile compiles files for any number of VMs. The keys are slash-separated paths.
// It is in this package because the compiled code calls the VM's operators.
func Compile(files map[string][]byte) *script.Program { return Recompile(&script.Program{}, files) }

// Recompile gives what Compile would, but takes the files that have not changed from an earlier program.
func Recompile(earlier *script.Program, files map[string][]byte) *script.Program {
	return script.NewProgram(files, earlier, newOperators())
}

// NewCompiler returns one with a whole budget, for texts that are no files of a program.
func NewCompiler() *compile.Compiler { return &compile.Compiler{Operators: newOperators()} }
