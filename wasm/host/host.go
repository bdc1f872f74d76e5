// Package host runs core.wasm in wazero. It is the reference for anyone writing a port.
package host

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tetratelabs/wazero"
	wasm "github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"stepglass/core/abi/fault"
	"stepglass/core/abi/frame"
)

const (
	abiVersion = 1
	// Wasm memory never shrinks, so an instance that grew past this is dropped.
	keptMemoryBytes = 128 << 20
)

// Core is a compiled module. It serves one call at a time.
type Core struct {
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
	instance wasm.Module
	// The runtime writes only when it is dying, and says why on the first line.
	stderr bytes.Buffer
}

// Response is what an operation gave.
type Response struct {
	JSON    []byte
	Outputs [][]byte
	// MemoryBytes is the size of the instance's memory after the call, and so its peak.
	MemoryBytes uint32
}

// Load compiles the module. The config can add a compilation cache or a memory limit.
func Load(ctx context.Context, module []byte, config wazero.RuntimeConfig) (*Core, error) {
	runtime := wazero.NewRuntimeWithConfig(ctx, config)
	wasi_snapshot_preview1.MustInstantiate(ctx, runtime)
	compiled, err := runtime.CompileModule(ctx, module)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("not a usable wasm module: %w", err), runtime.Close(ctx))
	}
	return &Core{runtime: runtime, compiled: compiled}, nil
}

// Close frees the module and its instance.
func (c *Core) Close(ctx context.Context) error { return c.runtime.Close(ctx) }

// Call runs one operation. A refusal is a *fault.Error. After a trap, the next call starts afresh.
func (c *Core) Call(ctx context.Context, operation string, request []byte, inputs ...[]byte) (Response, error) {
	if c.instance == nil {
		if err := c.start(ctx); err != nil {
			return Response{}, err
		}
	}
	parts, err := c.exchange(ctx, frame.Encode(append([][]byte{[]byte(operation), request}, inputs...)...))
	if err != nil {
		if lastWords, _, _ := strings.Cut(c.stderr.String(), "\n"); lastWords != "" {
			err = errors.New(lastWords)
		}
		return Response{}, errors.Join(fmt.Errorf("the core stopped: %w", err), c.drop(ctx))
	}
	response := Response{JSON: parts[1], Outputs: parts[2:], MemoryBytes: c.instance.Memory().Size()}
	if response.MemoryBytes > keptMemoryBytes {
		err = c.drop(ctx)
	}
	if string(parts[0]) == "error" {
		refusal := new(fault.Error)
		return response, errors.Join(refusal, json.Unmarshal(response.JSON, refusal), err)
	}
	return response, err
}

func (c *Core) start(ctx context.Context) error {
	c.stderr.Reset()
	config := wazero.NewModuleConfig().WithName("").WithStderr(&c.stderr).WithStartFunctions("_initialize")
	instance, err := c.runtime.InstantiateModule(ctx, c.compiled, config)
	if err != nil {
		return fmt.Errorf("the core did not start: %w", err)
	}
	c.instance = instance
	version, err := c.invoke(ctx, "stepglass_abi")
	if err == nil && version != abiVersion {
		err = fmt.Errorf("the module speaks ABI %d, this host ABI %d", version, abiVersion)
	}
	if err != nil {
		return errors.Join(err, c.drop(ctx))
	}
	return nil
}

func (c *Core) drop(ctx context.Context) error {
	instance := c.instance
	c.instance = nil
	return instance.Close(ctx)
}

func (c *Core) exchange(ctx context.Context, request []byte) ([][]byte, error) {
	address, err := c.invoke(ctx, "stepglass_request", uint64(len(request)))
	if err != nil {
		return nil, err
	}
	memory := c.instance.Memory()
	memory.Write(address, request)
	if address, err = c.invoke(ctx, "stepglass_call"); err != nil {
		return nil, err
	}
	view, _ := memory.Read(address, memory.Size()-address)
	parts, err := frame.Decode(view)
	// A view is only good until the next call.
	for i, part := range parts {
		parts[i] = bytes.Clone(part)
	}
	return parts, err
}

func (c *Core) invoke(ctx context.Context, export string, args ...uint64) (uint32, error) {
	function := c.instance.ExportedFunction(export)
	if function == nil {
		return 0, fmt.Errorf("not a stepglass module: it lacks the export %s", export)
	}
	results, err := function.Call(ctx, args...)
	if err != nil {
		return 0, err
	}
	return wasm.DecodeU32(results[0]), nil
}
