package pagemap

import (
	"encoding/binary"
	"strings"
)

// Like values go in one column, where deflate finds them near each other.
const (
	wordsColumn = iota
	tablesColumn
	stylesColumn
	rulesColumn
	treeColumn
	contentColumn
	xColumn
	yColumn
	widthColumn
	heightColumn
	columnCount
)

// maxStringBytes bounds the strings of a map, each counted as often as it is used.
const maxStringBytes = 64 << 20

// coder moves values to the columns or from them, so that the format is written down once, in format.go.
// After an error it reads zeros.
type coder struct {
	reading bool
	err     error
	columns [columnCount][]byte

	words         string
	strings       []string
	stringNumbers map[string]int
	stringBytes   int
}

func (c *coder) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// number writes the value and gives it back, or gives the one that it reads.
func (c *coder) number(column, value int) int {
	if !c.reading {
		c.columns[column] = binary.AppendUvarint(c.columns[column], uint64(value))
		return value
	}
	read, length := binary.Uvarint(c.columns[column])
	if length <= 0 || read >= 1<<40 || c.err != nil {
		c.fail(ErrDamaged)
		return 0
	}
	c.columns[column] = c.columns[column][length:]
	return int(read)
}

// index moves a number from 0 to last.
func (c *coder) index(column, value, last int) int {
	if value = c.number(column, value); value > last {
		c.fail(ErrDamaged)
		return 0
	}
	return value
}

// optional moves an index in a table of that size, or None.
func (c *coder) optional(column int, value *int32, size int) {
	*value = int32(c.index(column, int(*value)+1, size) - 1)
}

func (c *coder) signed(column, value int) int {
	zigzag := c.number(column, value<<1^value>>63)
	return zigzag>>1 ^ -(zigzag & 1)
}

// length moves a value as its distance from a guess. The lowest bit tells whole pixels from units.
func (c *coder) length(column int, value *int32, guess int32) {
	distance := int(*value) - int(guess)
	packed := distance<<1 | 1
	if distance%Unit == 0 {
		packed = distance / Unit << 1
	}
	if packed = c.signed(column, packed); packed&1 == 0 {
		packed *= Unit
	}
	*value = guess + int32(packed>>1)
}

func (c *coder) flags(column int, flags ...*bool) {
	bits := 0
	for i, flag := range flags {
		if *flag {
			bits |= 1 << i
		}
	}
	bits = c.number(column, bits)
	for i, flag := range flags {
		*flag = bits>>i&1 == 1
	}
}

// text moves 0 for a new string, which then comes next in the words, or else the number of an earlier one.
func (c *coder) text(column int, value *string) {
	number := c.index(column, c.stringNumbers[*value], len(c.strings))
	switch {
	case number > 0:
		*value = c.strings[number-1]
	case c.reading:
		var ended bool
		if *value, c.words, ended = strings.Cut(c.words, "\n"); !ended || len(c.strings) == maxEntries {
			c.fail(ErrDamaged)
			return
		}
		c.strings = append(c.strings, *value)
	default:
		c.columns[wordsColumn] = append(append(c.columns[wordsColumn], strings.ReplaceAll(*value, "\n", " ")...), '\n')
		c.strings = append(c.strings, *value)
		c.stringNumbers[*value] = len(c.strings)
	}
	if c.stringBytes += len(*value); c.stringBytes > maxStringBytes || column != contentColumn && len(*value) > MaxNameBytes || len(c.strings) == maxEntries {
		c.fail(ErrTooLarge)
	}
}

// list moves a slice's length, takes it from what is left of a limit, and makes room when reading.
func list[T any](c *coder, column int, slice *[]T, left *int) {
	count := c.number(column, len(*slice))
	if *left -= count; *left < 0 {
		c.fail(ErrTooLarge)
	} else if c.reading && count > 0 {
		*slice = make([]T, count)
	}
}
