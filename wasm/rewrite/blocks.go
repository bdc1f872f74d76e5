package rewrite

import "slices"

// A Go function has this shape, where local 0 says which block runs next:
//
//	block                                  left to unwind the stack; not in every function
//	  loop
//	    block … block
//	      local.get 0  br_table
//	    end  <block 0>  end  <block 1>  …  end  <last block>
//	  end
//
// and a jump is `i32.const pc  local.set 0  br <the loop>`.
const nextBlockLocal = 0

// basicBlock is code with its ways out.
type basicBlock struct {
	steps      []step
	successors []int
}

// step is one instruction, under depth of the block's own `if`s.
type step struct {
	instruction
	depth int
	// jumpTo is the block that this step jumps to, or -1. unwinds marks a branch to the outermost block.
	jumpTo  int
	unwinds bool
}

// rewriteFunction gives a body with direct branches, which hands a call that is being resumed to the function
// numbered resumer. It gives nil for a body of another shape.
func rewriteFunction(body []byte, resumer int) []byte {
	r := reader{body}
	for range r.number() {
		r.number()
		r.byte()
	}
	head := body[:len(body)-len(r.rest)]
	var code []instruction
	for len(r.rest) > 0 {
		code = append(code, r.instruction())
	}
	table := slices.IndexFunc(code, func(in instruction) bool { return in.op == opBrTable })
	loop := slices.IndexFunc(code, func(in instruction) bool { return in.op == opLoop })
	if loop < 0 || table < loop+3 || code[table-1].op != opLocalGet || code[table-1].arg != nextBlockLocal {
		return nil
	}
	blocks, after := splitBlocks(code[table+2:], code[table].table, table-loop-2)
	if blocks == nil {
		return nil
	}
	e := emitter{blocks: blocks, out: slices.Clone(head)}
	e.emitHandOver(resumer)
	e.emitAsIs(code[:loop])
	e.emitItems(nest(blocks, []int{0}, func(int) bool { return true }), []int{0})
	e.emitAsIs(after)
	return e.out
}

// splitBlocks also gives the code after the loop. It gives nil if a branch is of no known kind, as in hand-written assembly.
func splitBlocks(code []instruction, blockAtPC []int, count int) (blocks []basicBlock, after []instruction) {
	blocks = make([]basicBlock, count)
	for i := range blocks {
		b := &blocks[i]
		jump := func(to, depth int) {
			b.steps, b.successors = append(b.steps, step{depth: depth, jumpTo: to}), append(b.successors, to)
		}
		fallsThrough := true
		for depth := 0; depth > 0 || code[0].op != opEnd; code = code[1:] {
			in, loopLabel := code[0], depth+count-1-i
			fallsThrough = depth > 0 || in.op != opBr && in.op != opReturn && in.op != opUnreachable
			leaves := (in.op == opBr || in.op == opBrIf) && in.arg >= depth
			switch {
			case in.op == opI32Const && code[1].op == opLocalSet && code[1].arg == nextBlockLocal && code[2].op == opBr && code[2].arg == loopLabel:
				jump(blockAtPC[min(in.arg, len(blockAtPC)-1)], depth)
				code, fallsThrough = code[2:], depth > 0
				continue
			case in.op == opBrTable || leaves && in.arg != loopLabel+1:
				return nil, nil
			case in.op >= opBlock && in.op <= opIf:
				depth++
			case in.op == opEnd:
				depth--
			}
			b.steps = append(b.steps, step{in, depth, -1, leaves})
		}
		if code = code[1:]; fallsThrough && i+1 < count {
			jump(i+1, 0)
		}
	}
	return blocks, code
}
