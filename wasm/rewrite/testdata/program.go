// The test adds the functions in mazes.
package main

import "runtime"

var (
	starts     int
	kept       []byte
	indirectly = pause
)

func init() {
	println("initialising")
	starts++
}

//go:noinline
func descend(depth int) int {
	var room [64]int
	if room[depth%64] = depth; depth > 0 {
		room[0] += descend(depth - 1)
	}
	return room[0]
}

// pause sometimes unwinds the wasm stack, in each of the ways that Go does.
//
//go:noinline
func pause(state uint64) {
	switch state >> 40 % 64 {
	case 0:
		runtime.Gosched()
	case 1:
		descend(int(state >> 32 % 200))
	case 2:
		kept = make([]byte, 64<<10)
	}
}

//go:noinline
func pastTheEnd(values []int) (sum int) {
	defer func() {
		if err, ok := recover().(error); ok {
			println(err.Error())
		}
	}()
	for i := 0; ; i++ {
		sum += values[i]
	}
}

//go:wasmexport run
func run() {
	println("starts", starts)
	println(pastTheEnd([]int{1, 2, 3}))
	results := make(chan uint64)
	for seed, maze := range mazes {
		// A new goroutine has a small stack.
		go func() { results <- maze(uint64(seed)) }()
		println("maze", <-results)
	}
}

func main() {}
