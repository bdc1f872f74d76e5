package build

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"stepglass/wasm/rewrite"
)

// Started runs the Go runtime's start-up once, here, so that no host has to compile and run it.
// That halves a cold load; js/bench/passes.bench.mjs measures it.
func Started(module []byte) ([]byte, error) {
	state, err := start(module)
	if err != nil {
		return nil, fmt.Errorf("starting the module: %w", err)
	}
	return rewrite.Started(module, state)
}

func start(module []byte) (state rewrite.State, err error) {
	ctx := context.Background()
	runtime := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigInterpreter())
	defer func() { err = errors.Join(err, runtime.Close(ctx)) }()
	wasi_snapshot_preview1.MustInstantiate(ctx, runtime)
	// No host's clock is behind this one. wazero's random bytes are the same each time, and so is the state.
	config := wazero.NewModuleConfig().WithStartFunctions("_initialize").WithNanotime(func() int64 { return 1 }, 1)
	instance, err := runtime.InstantiateWithConfig(ctx, module, config)
	if err != nil {
		return state, err
	}
	memory, _ := instance.Memory().Read(0, instance.Memory().Size())
	state.Memory = bytes.Clone(memory)
	internals := instance.(experimental.InternalModule)
	for i := range internals.NumGlobal() {
		state.Globals = append(state.Globals, internals.Global(i).Get())
	}
	return state, nil
}
