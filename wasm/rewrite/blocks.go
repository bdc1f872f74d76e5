package rewrite

import "slices"

// A Go function with jumps has this shape, where local 0, the PC, says which block runs next:
//
//	block                                  left to unwind the stack; not in every function
//	  loop
//	    block … block
//	      local.get 0  br_table
//	    end  <block 0>  end  <block 1>  …  end  <last block>
//	  end
//
// and a jump is `i32.const pc  local.set 0  br <the loop>`.
const pcLocal = 0

// basicBlock is code with its ways out.
type basicBlock struct {
	steps      []step
	successors []int
	// firstPC and lastPC are the values of the PC that lead to it.
	firstPC, lastPC int
	// landing is set where the PC, and not only a direct branch, may have to lead.
	landing bool
}

// step is one instruction, under depth of the block's own `if`s.
type step struct {
	instruction
	depth int
	// jumpTo is the block that this step jumps to, or -1. unwinds marks the br_if to the outermost block, which returns 1.
	jumpTo  int
	unwinds bool
}

// rewriteFunction gives nil for a body that has no jumps, or is of another shape.
func rewriteFunction(body []byte, known runtimeFunctions) []byte {
	r := reader{body}
	for range r.number() {
		r.number()
		r.byte()
	}
	head := body[:len(body)-len(r.rest)]
	code := make([]instruction, 0, len(body)/2)
	for len(r.rest) > 0 {
		code = append(code, r.instruction())
	}
	table := slices.IndexFunc(code, func(in instruction) bool { return in.op == opBrTable })
	loop := slices.IndexFunc(code, func(in instruction) bool { return in.op == opLoop })
	if loop < 0 || table < loop+3 || code[table-1].op != opLocalGet || code[table-1].arg != pcLocal {
		return nil
	}
	blocks, after := splitBlocks(simplifyCalls(code[table+2:], known), code[table].targets(), table-loop-2)
	if blocks == nil {
		return nil
	}
	markResumePoints(blocks, known.deferReturn)
	e := emitter{blocks: blocks, out: slices.Clone(head)}
	e.emitAsIs(code[:loop])
	e.emitFunction()
	e.emitAsIs(after)
	return e.out
}

// splitBlocks also gives the code after the loop. It gives nil if a branch is of no known kind,
// as in hand-written assembly.
func splitBlocks(code []instruction, blockAtPC []int, count int) (blocks []basicBlock, after []instruction) {
	blocks = make([]basicBlock, count)
	for pc, block := range blockAtPC {
		if blocks[block].lastPC = pc; pc > 0 && blockAtPC[pc-1] != block {
			blocks[block].firstPC = pc
		}
	}
	steps := make([]step, 0, len(code)+count)
	for i := range blocks {
		b := &blocks[i]
		jump := func(to, depth int) {
			steps, b.successors = append(steps, step{depth: depth, jumpTo: to}), append(b.successors, to)
		}
		fallsThrough := true
		for depth := 0; depth > 0 || code[0].op != opEnd; code = code[1:] {
			in, loopLabel := code[0], depth+count-1-i
			fallsThrough = depth > 0 || in.op != opBr && in.op != opReturn && in.op != opUnreachable
			leaves := (in.op == opBr || in.op == opBrIf) && in.arg >= depth
			switch {
			case in.op == opI32Const && code[1].op == opLocalSet && code[1].arg == pcLocal && code[2].op == opBr && code[2].arg == loopLabel:
				jump(blockAtPC[min(in.arg, len(blockAtPC)-1)], depth)
				code, fallsThrough = code[2:], depth > 0
				continue
			case in.op == opBrTable || leaves && (in.op != opBrIf || in.arg != loopLabel+1):
				return nil, nil
			case in.op >= opBlock && in.op <= opIf:
				depth++
			case in.op == opEnd:
				depth--
			}
			steps = append(steps, step{in, depth, -1, leaves})
		}
		if code = code[1:]; fallsThrough && i+1 < count {
			jump(i+1, 0)
		} else if fallsThrough {
			steps = append(steps, step{instruction: instruction{bytes: []byte{opUnreachable}}, jumpTo: -1})
		}
		b.steps, steps = steps, steps[len(steps):]
	}
	return blocks, code
}

// markResumePoints finds where a goroutine can come back into the function: at its start, after a call, and,
// when a panic has been recovered, at the call that runs what was deferred. Any other PC will trap.
func markResumePoints(blocks []basicBlock, deferReturn int) {
	blocks[0].landing = true
	for i := range blocks {
		for _, s := range blocks[i].steps {
			if s.op == opCall && s.arg == deferReturn {
				blocks[i].landing = true
			}
			if s.unwinds && s.depth == 0 {
				blocks[i+1].landing = true
			}
		}
	}
}
