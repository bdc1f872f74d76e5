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

type link struct{ next *link }

//go:noinline
func pastTheLastLink(at *link) (count int) {
	defer func() { println(recover().(error).Error()) }()
	for ; ; count++ {
		at = at.next
	}
}

//go:noinline
func move(to, from []byte) { copy(to, from) }

// overlappingMoves hashes a buffer after a move of every short size, in both directions.
func overlappingMoves() (hash uint64) {
	var buffer [80]byte
	for size := range 40 {
		for to := range 40 {
			for i := range buffer {
				buffer[i] = byte(i)
			}
			move(buffer[to:to+size], buffer[20:])
			for _, value := range buffer {
				hash = hash*131 + uint64(value)
			}
		}
	}
	return hash
}

//go:wasmexport run
func run(lastBytesOfMemory *[3]byte) {
	var copied [3]byte
	move(copied[:], lastBytesOfMemory[:])
	move(lastBytesOfMemory[:], copied[:])
	println("starts", starts)
	println(pastTheEnd([]int{1, 2, 3}))
	println(pastTheLastLink(&link{&link{}}))
	println("moves", overlappingMoves())
	results := make(chan uint64)
	for seed, maze := range mazes {
		// A new goroutine has a small stack.
		go func() { results <- maze(uint64(seed)) }()
		println("maze", <-results)
	}
}

func main() {}
